// The heap as a graph: objects, __block variables and the blocks of plain memory that may lie between them.
//
// ARC says which ivars and captures are strong. Any other word that holds an object's address may or may not own it,
// and the object's count settles many such doubts: if strong references explain all of it, no other word owns it.
// So neither a stale stack slot nor an unretained global hides a cycle.
#pragma once
#include "inspector/base/layout.h"
#include "inspector/base/shadow.h"
#include "inspector/leaks/roots.h"

// How many words of a block MARK_CAPTURES describes.
enum { DESCRIBED_CAPTURES = MARK_VALUE_BITS };

// A stack and a size in one mark's value.
typedef uint64_t Allocation;

HF_INLINE Allocation allocation(Stack stack, size_t size) { return (Allocation)size << STACK_BITS | stack; }
HF_INLINE Stack allocation_stack(Allocation packed) { return (Stack)(packed % (1 << STACK_BITS)); }
HF_INLINE size_t allocation_size(Allocation packed) { return packed >> STACK_BITS; }

typedef uint32_t NodeIndex;

#define NO_NODE UINT32_MAX
#define BY_ASSOCIATION ((1U << 30) - 1)

typedef struct {
    NodeIndex target;
    uint32_t word : 30; // the position in the source, or BY_ASSOCIATION
    uint32_t hold : 2;
} Edge;

typedef struct {
    uintptr_t address;
    size_t size;
    size_t first_edge; // they end where the next node's begin
    Stack allocated;
    unsigned period; // in which it was allocated
    uint32_t strong_references;
    MarkKind kind : 8; // memory, object, dying or cell
    bool is_explained; // strong references make up its whole count
    bool is_reachable;
    bool is_storage; // memory that belongs to a collection
} Node;

typedef struct {
    Node *nodes; // by address, with one more to end the last one's edges
    NodeIndex count;
    Edge *edges;
    size_t edge_count;
} Graph;

// Builds the graph of a stopped process, and finds what is reachable. It uses up the shadow.
Graph graph_build(const Roots *roots);

// Whether an edge can be what keeps its target alive.
HF_INLINE bool edge_may_own(const Graph *graph, Edge edge) {
    return edge.hold == HOLD_STRONG || !graph->nodes[edge.target].is_explained;
}

HF_INLINE bool node_is_object(const Node *node) { return node->kind == MARK_OBJECT || node->kind == MARK_DYING; }
HF_INLINE Class node_class(const Node *node) { return object_getClass((id)node->address); }
HF_INLINE bool node_is_block(const Node *node) { return node_is_object(node) && is_block_class(node_class(node)); }
HF_INLINE uintptr_t node_invoke(const Node *block) { return (uintptr_t)((const BlockHeader *)block->address)->invoke; }
