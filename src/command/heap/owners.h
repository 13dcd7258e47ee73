// Gives each node one owner: the step before it on its best path from a root.
//
// The best path begins at the first of these that leads to the node. So a stack, whose words are often stale, is never
// shown where a variable with a name would do.
//
//   1. A global, or an association of a class
//   2. A pool, a thread-local variable or a stack
//   3. Memory that the program has mapped
//   4. An object that is unreachable itself
//
// It is the shortest path from there through references that objects hold. Only if there is none does it pass through
// words in plain memory, or references that the compiler does not count.
#pragma once
#include "inspector/graph/graph.h"

#define NO_ROOT UINT32_MAX

typedef struct {
    NodeIndex holder; // NO_NODE at the start of a path
    union {
        Edge edge;     // from the holder
        uint32_t root; // without a holder: an index into the graph's roots, or NO_ROOT for an unreachable object
    };
    bool is_live; // false for plain memory that nothing leads to, which then has no owner
} Owner;

typedef struct {
    const Graph *graph;
    Owner *of;        // by node
    NodeIndex *order; // the live nodes, each after its holder
    NodeIndex count;
} Owners;

Owners owners_find(const Graph *graph);

// Whether a reference is taken to keep its target alive: if it is strong, is the owner's, or may account for a part of
// the target's count that those do not. The holder must be live.
bool edge_keeps(const Owners *owners, NodeIndex holder, Edge edge);
bool root_keeps(const Owners *owners, size_t root);

static inline bool is_unreachable_start(const Owner *owner) {
    return owner->is_live && owner->holder == NO_NODE && owner->root == NO_ROOT;
}
