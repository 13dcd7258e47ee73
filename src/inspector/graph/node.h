// The nodes of the heap's graph, and finding the one that a pointer refers to.
#pragma once
#include "inspector/graph/block_abi.h"
#include "inspector/graph/layout.h"

// Every node begins at a multiple of the alignment.
enum { WORD = sizeof(uintptr_t), NODE_ALIGNMENT = 16 };

typedef uint32_t NodeIndex;

#define NO_NODE UINT32_MAX
#define UNKNOWN_COUNT UINT32_MAX

typedef enum {
    NODE_MEMORY, // a block from malloc that holds no object
    NODE_OBJECT,
    NODE_DYING, // an object whose count has reached zero
    NODE_CELL,  // a __block variable
} NodeKind;

typedef struct {
    uintptr_t address;    // in the program
    const void *bytes;    // where they can be read in this process
    size_t size;          // for a block or a cell, at least that of its header
    const Layout *layout; // of an object
    uint32_t count;       // of an object or cell; UNKNOWN_COUNT if its class counts by itself
    uint32_t allocated;   // the number of the stack that allocated it, or 0
    unsigned period;      // in which it was allocated, or 0; see protocol.h
    uint16_t overhead;    // the bytes that it takes besides `size`, if those are known
    NodeKind kind : 8;

    // The graph works these out.
    bool is_explained : 1; // strong references make up its whole count
    bool is_reachable : 1;
    bool is_storage : 1; // memory that belongs to a collection or a dispatch source
    uint32_t strong_references;
    size_t first_edge; // they end where the next node's begin
} Node;

static inline bool node_is_object(const Node *node) { return node->kind == NODE_OBJECT || node->kind == NODE_DYING; }
static inline bool node_is_block(const Node *node) { return node_is_object(node) && node->layout->is_block; }
static inline uintptr_t node_invoke(const Node *block) { return ((const BlockHeader *)block->bytes)->invoke; }

// The name of the class, "block", "__block variable" or "(memory)".
const char *node_name(const Node *node);

// The number at the start of an object's ivar, of at most a word. It is 0 if there is no such ivar.
uint64_t node_ivar(const Node *object, const char *name);

// For each page in which nodes begin, a bitmap of where they do. Every word of the heap is looked up, and a binary
// search would miss the cache many times for each.
typedef struct {
    const Node *nodes;
    NodeIndex count;
    struct NodePage *pages; // a hash table
    size_t mask;
} NodeFinder;

// The nodes are in order of address, and are borrowed.
NodeFinder finder_create(const Node *nodes, NodeIndex count);

// The node that begins at the address or holds the byte there, or NO_NODE.
NodeIndex finder_find(const NodeFinder *finder, uintptr_t address);
