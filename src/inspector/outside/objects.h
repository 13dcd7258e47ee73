// Lists the target's objects, as the runtime's heap/chunk.h and heap/large.h describe, and its other allocations.
#pragma once
#include "inspector/graph/node.h"
#include "inspector/outside/classes.h"

typedef struct {
    Node *nodes; // by address, with room for one more
    NodeIndex count;
    size_t damaged; // slots that are in use, but whose first word is no class
    bool knows_malloc;
    Ranges other_memory; // what is writable, and belongs to no image and to no allocator that we know
} Allocations;

// `records` is where the side records lie.
Allocations find_allocations(Classes *classes, const Ranges *records);

// The word before an object or cell of those.
static inline uint64_t node_header(const Node *node) { return ((const uint64_t *)node->bytes)[-1]; }
