#include "inspector/graph/foundation.h"

#include <stdlib.h>
#include <string.h>

static void set_holds(Graph *graph, const Node *node, Hold hold) {
    for (size_t i = node->first_edge; i < node[1].first_edge; i++) graph->edges[i].hold = hold & 3U;
}

// An NSInvocation owns its target, arguments and result only once it has been told to retain them.
static void loosen_invocation(Graph *graph, const Node *invocation) {
    bool owns_target = node_ivar(invocation, "_targetRetained");
    bool owns_arguments = node_ivar(invocation, "_argsRetained");
    for (size_t i = invocation->first_edge; i < invocation[1].first_edge; i++) {
        Edge *edge = &graph->edges[i];
        const Field *field = field_at(invocation->layout, (size_t)edge->word * WORD);
        if (!field) continue;
        if (!owns_target && strcmp(field->name, "_target") == 0) edge->hold = HOLD_BORROWED;
        if (owns_arguments) continue;
        if (strcmp(field->name, "_retbuf") == 0) edge->hold = HOLD_BORROWED;
        if (strcmp(field->name, "_cframe") == 0) set_holds(graph, &graph->nodes[edge->target], HOLD_BORROWED);
    }
}

// The room for more elements holds whatever malloc left there. The elements may lie in the array itself.
static void ignore_spare_room(Graph *graph, const Node *array) {
    uintptr_t elements = node_ivar(array, "_contents_array");
    NodeIndex index = finder_find(&graph->finder, elements);
    if (index == NO_NODE) return;
    const Node *holder = &graph->nodes[index];
    if (holder != array && holder->kind != NODE_MEMORY) return;
    size_t end_word = (elements - holder->address) / WORD + node_ivar(array, "_count");
    for (size_t i = holder->first_edge; i < holder[1].first_edge; i++) {
        Edge *edge = &graph->edges[i];
        if (edge->word >= end_word && edge->word != BY_ASSOCIATION) edge->hold = HOLD_NONE;
    }
}

// A string that does not own its characters points into the middle of something else.
static void ignore_characters(Graph *graph, const Node *string) {
    for (size_t i = string->first_edge; i < string[1].first_edge; i++) {
        Edge edge = graph->edges[i];
        const Node *target = &graph->nodes[edge.target];
        if (target->kind != NODE_MEMORY || edge.word == BY_ASSOCIATION) continue;
        const Field *field = field_at(string->layout, (size_t)edge.word * WORD);
        bool is_whole = ((const uintptr_t *)string->bytes)[edge.word] == target->address;
        if (is_whole && field && is_among(field->name, "_contents _text")) set_holds(graph, target, HOLD_NONE);
    }
}

// All the memory that a collection leads to is its own, and all the objects in that memory are retained.
static void mark_storage(Graph *graph, NodeIndex collection, NodeIndex *pending) {
    NodeIndex count = 0;
    pending[count++] = collection;
    while (count) {
        const Node *node = &graph->nodes[pending[--count]];
        for (size_t i = node->first_edge; i < node[1].first_edge; i++) {
            Edge *edge = &graph->edges[i];
            if (edge->hold == HOLD_NONE) continue;
            edge->hold = HOLD_STRONG;
            Node *target = &graph->nodes[edge->target];
            if (target->kind != NODE_MEMORY || target->is_storage) continue;
            target->is_storage = true;
            pending[count++] = edge->target;
        }
    }
}

void apply_foundation_rules(Graph *graph) {
    NodeIndex *pending = graph_per_node(graph, sizeof *pending);
    for (NodeIndex i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        if (!node_is_object(node)) continue;
        if (node->layout->is_invocation) loosen_invocation(graph, node);
        if (node->layout->is_string) ignore_characters(graph, node);
        if (node->layout->is_array) ignore_spare_room(graph, node);
        if (node->layout->is_collection) mark_storage(graph, i, pending);
    }
    free(pending);
}
