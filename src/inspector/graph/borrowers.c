#include "inspector/graph/borrowers.h"

#include <stdlib.h>

// Sets of words, by their index modulo 3. A map table's entries are a link, a key and a value, and they lie in chunks
// that begin with one more link.
enum { ENTRY_WORDS = 3, KEYS = 1 << 2, VALUES = 1 << 0, ALL_WORDS = (1 << ENTRY_WORDS) - 1 };

// Base's PFInfo, which says how a pointer collection treats its elements, ends with its NSPointerFunctionsOptions.
enum { FUNCTIONS_WORDS = 7, MEMORY_OPTIONS = 0xFF, OPAQUE_MEMORY = 2 };

// How many blocks of memory may lie between such an object and what it borrows.
enum { BYTES_DEPTH = 1, TABLE_DEPTH = 16 };

typedef struct {
    Graph *graph;
    bool *is_visited; // by node
    unsigned words;   // which of each three are borrowed
} Walk;

// A library's objects are left as they are, since a notification center does own those that stand for its blocks.
static void loosen_edge(const Graph *graph, Edge *edge) {
    const Node *target = &graph->nodes[edge->target];
    if (edge->hold != HOLD_POSSIBLE || !node_is_object(target) || node_is_block(target)) return;
    if (target->layout->origin == ORIGIN_PROGRAM) edge->hold = HOLD_BORROWED;
}

static void loosen(const Walk *walk, const Node *node, unsigned depth) {
    Graph *graph = walk->graph;
    for (Edge *edge = graph->edges + node->first_edge; edge < graph->edges + node[1].first_edge; edge++) {
        if (walk->words & 1U << edge->word % ENTRY_WORDS) loosen_edge(graph, edge);
        if (!depth || graph->nodes[edge->target].kind != NODE_MEMORY || walk->is_visited[edge->target]) continue;
        walk->is_visited[edge->target] = true;
        loosen(walk, &graph->nodes[edge->target], depth - 1);
    }
}

// `index` is 1 for a map table's values.
static bool has_opaque_memory(const Node *collection, size_t index) {
    const Field *field = field_named(collection->layout, "cb");
    if (!field) field = field_named(collection->layout, "_pf");
    if (!field || node_ivar(collection, "legacy")) return false;
    size_t word = field->start / WORD + (index + 1) * FUNCTIONS_WORDS - 1;
    if (word >= collection->size / WORD) return false;
    return (((const uintptr_t *)collection->bytes)[word] & MEMORY_OPTIONS) == OPAQUE_MEMORY;
}

static unsigned borrowed_words(const Node *node) {
    switch (node->layout->borrower) {
    case BORROWER_NONE: return 0;
    case BORROWER_POINTERS: return has_opaque_memory(node, 0) ? ALL_WORDS : 0;
    case BORROWER_MAP: return (has_opaque_memory(node, 0) ? KEYS : 0) | (has_opaque_memory(node, 1) ? VALUES : 0);
    default: return ALL_WORDS;
    }
}

void loosen_borrowers(Graph *graph) {
    Walk walk = {graph, .is_visited = graph_per_node(graph, sizeof(bool))};
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        walk.words = node_is_object(node) ? borrowed_words(node) : 0;
        if (walk.words) loosen(&walk, node, node->layout->borrower == BORROWER_BYTES ? BYTES_DEPTH : TABLE_DEPTH);
    }
    free(walk.is_visited);
}
