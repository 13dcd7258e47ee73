#include "inspector/graph/timers.h"

#include <stdlib.h>

static Edge *first_edge(const Graph *graph, const Node *node) { return graph->edges + node->first_edge; }
static Edge *end_edge(const Graph *graph, const Node *node) { return graph->edges + node[1].first_edge; }

static bool is_repeating_timer(const Node *node) {
    if (node->kind != NODE_OBJECT || !node->layout->is_timer) return false;
    return node_ivar(node, "_repeats") && !node_ivar(node, "_invalidated");
}

// Null unless plain memory lies at the address.
static const Node *memory_at(const Graph *graph, uintptr_t address) {
    NodeIndex index = finder_find(&graph->finder, address);
    return index != NO_NODE && graph->nodes[index].kind == NODE_MEMORY ? &graph->nodes[index] : NULL;
}

// Returns, by node, whether it is a repeating timer that something besides a run loop may keep.
static bool *find_kept_timers(const Graph *graph) {
    bool *is_kept = graph_per_node(graph, sizeof *is_kept);
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        bool is_own_object = node_is_object(node) && node->layout->origin == ORIGIN_PROGRAM;
        for (const Edge *edge = first_edge(graph, node); edge < end_edge(graph, node); edge++) {
            bool keeps = edge->hold == HOLD_STRONG || (edge->hold == HOLD_POSSIBLE && is_own_object);
            if (keeps && is_repeating_timer(&graph->nodes[edge->target])) is_kept[edge->target] = true;
        }
    }
    return is_kept;
}

// A run loop has an object for each mode, which retains the timers in an array.
static void disregard_mode(Graph *graph, const Node *mode, const bool *is_kept) {
    const struct {
        uintptr_t items;
        unsigned count;
    } *array;
    const Node *header = memory_at(graph, node_ivar(mode, "timers"));
    if (!header || header->size < sizeof *array) return;
    array = header->bytes;
    const Node *items = memory_at(graph, array->items);
    if (!items) return;
    for (Edge *edge = first_edge(graph, items); edge < end_edge(graph, items); edge++) {
        Node *timer = &graph->nodes[edge->target];
        if (!is_kept[edge->target]) continue;
        edge->hold = HOLD_NONE;
        if (edge->word < array->count && timer->count != UNKNOWN_COUNT && timer->count) timer->count--;
    }
}

// Otherwise a stale pointer to the target would hide the cycle.
static void strengthen_timer(Graph *graph, const Node *timer) {
    for (Edge *edge = first_edge(graph, timer); edge < end_edge(graph, timer); edge++) {
        const Field *field = field_at(timer->layout, (size_t)edge->word * WORD);
        if (field && is_among(field->name, "_target _info _block")) edge->hold = HOLD_STRONG;
    }
}

// libdispatch links a source's state into its tables, and that refers back by the complement of the source's address.
static bool is_state_of(const Node *memory, const Node *source) {
    enum { MOST_WORDS = 8 };
    const uintptr_t *words = memory->bytes;
    for (size_t i = 0; memory->kind == NODE_MEMORY && i < MOST_WORDS && i < memory->size / WORD; i++)
        if (words[i] == ~source->address) return true;
    return false;
}

static void claim(Graph *graph, Edge *edge) {
    edge->hold = HOLD_STRONG;
    if (graph->nodes[edge->target].kind == NODE_MEMORY) graph->nodes[edge->target].is_storage = true;
}

// Each handler is a little memory that retains a block. The state's other pointers are links of libdispatch's tables.
static void claim_handlers(Graph *graph, const Node *state) {
    enum { HANDLER_SIZE = 96 };
    for (Edge *edge = first_edge(graph, state); edge < end_edge(graph, state); edge++) {
        const Node *handler = &graph->nodes[edge->target];
        if (handler->kind != NODE_MEMORY || handler->size > HANDLER_SIZE) continue;
        for (Edge *inner = first_edge(graph, handler); inner < end_edge(graph, handler); inner++) {
            if (!node_is_block(&graph->nodes[inner->target])) continue;
            claim(graph, edge);
            claim(graph, inner);
        }
    }
}

static void claim_source_state(Graph *graph, const Node *source) {
    for (Edge *edge = first_edge(graph, source); edge < end_edge(graph, source); edge++) {
        if (!is_state_of(&graph->nodes[edge->target], source)) continue;
        claim(graph, edge);
        claim_handlers(graph, &graph->nodes[edge->target]);
    }
}

void disregard_schedulers(Graph *graph) {
    bool has_timers = false;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        if (node->kind == NODE_OBJECT && node->layout->is_dispatch_source) claim_source_state(graph, node);
        if (!is_repeating_timer(node)) continue;
        strengthen_timer(graph, node);
        has_timers = true;
    }
    if (!has_timers) return;

    bool *is_kept = find_kept_timers(graph);
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (node->kind == NODE_OBJECT && node->layout->is_run_loop_mode) disregard_mode(graph, node, is_kept);
    free(is_kept);
}
