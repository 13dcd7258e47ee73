// The heap as a graph: objects, __block variables and the blocks of plain memory that may lie between them. The rules
// of what holds what are all here. leaks/ fills the graph from inside a process, and outside/ from another.
//
// ARC says which ivars and captures are strong. Any other word that holds an object's address may or may not own it,
// and the object's count settles many such doubts: if strong references explain all of it, no other word owns it.
// So neither a stale stack slot nor an unretained global hides a cycle.
//
// To fill a graph: graph_create, then the roots, then graph_find_reachable.
#pragma once
#include "inspector/graph/node.h"

#define BY_ASSOCIATION ((1U << 30) - 1)

typedef struct {
    NodeIndex target;
    uint32_t word : 30; // the position in the source, or BY_ASSOCIATION
    uint32_t hold : 2;
} Edge;

typedef enum {
    // Words that may or may not own their targets.
    ROOT_GLOBAL,
    ROOT_THREAD_LOCAL,
    ROOT_STACK,   // or a register
    ROOT_MAPPING, // memory that the program has mapped for itself
    // Strong references.
    ROOT_ASSOCIATION, // of a class, or of another object that is not on the heap
    ROOT_POOL,
    ROOT_ABANDONED_POOL, // nothing will drain it, so it accounts for a reference but is no reason to overlook a cycle
    // No reference at all: the target is to be taken as reachable.
    ROOT_ASSUMED,
} RootKind;

typedef struct {
    uintptr_t place; // the address of a global, the owner of an association, or a thread's ID; 0 if it is not known
    NodeIndex target;
    RootKind kind;
} RootEdge;

typedef struct {
    Node *nodes; // by address, with one more to end the last one's edges
    NodeIndex count;
    Edge *edges;
    size_t edge_count;
    RootEdge *roots;
    size_t root_count;
    NodeFinder finder;
    size_t allocator_tail; // as in GraphSource
} Graph;

// What only the filler knows.
typedef struct {
    // What the block's copy helper did with a word that holds an object: HOLD_STRONG if it retained it, HOLD_BORROWED
    // if it did not, and HOLD_POSSIBLE if that is not known.
    Hold (*capture)(const Node *block, size_t word, void *context);
    // Adds the object's strong references that no node's words show, by graph_add_association and graph_add_element.
    void (*add_other_edges)(Graph *graph, const Node *object, void *context);
    void *context;
    // A pointer to this many last bytes of plain memory is the allocator's own, to the block that comes next.
    size_t allocator_tail;
} GraphSource;

// Takes over the nodes, which are in order of address and have room for one more, and finds their edges.
Graph graph_create(Node *nodes, NodeIndex count, const GraphSource *source);

void graph_add_association(Graph *graph, uintptr_t value);
void graph_add_element(Graph *graph, const Node *collection, uintptr_t element);

// Does nothing if the pointer leads to no node.
void graph_add_root(Graph *graph, uintptr_t pointer, RootKind kind, uintptr_t place);

void graph_find_reachable(Graph *graph);

// Whether an edge can be what keeps its target alive.
static inline bool edge_may_own(const Graph *graph, Edge edge) {
    return edge.hold == HOLD_STRONG || (edge.hold != HOLD_NONE && !graph->nodes[edge.target].is_explained);
}

bool root_may_own(const Graph *graph, const RootEdge *root);

static inline bool root_is_strong(const RootEdge *root) {
    return root->kind == ROOT_ASSOCIATION || root->kind == ROOT_POOL || root->kind == ROOT_ABANDONED_POOL;
}

// A zeroed array with an element for each node, and one more.
void *graph_per_node(const Graph *graph, size_t element_size) __attribute__((returns_nonnull));
