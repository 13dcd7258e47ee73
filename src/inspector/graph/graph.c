#include "inspector/graph/graph.h"

#include "inspector/graph/borrowers.h"
#include "inspector/graph/foundation.h"
#include "inspector/graph/timers.h"

#include <stdlib.h>

void *graph_per_node(const Graph *graph, size_t element_size) {
    return allocated(calloc((size_t)graph->count + 1, element_size));
}

// Plain memory is also kept by a pointer into it, but an object only by its own address.
static NodeIndex target_of(const Graph *graph, uintptr_t pointer) {
    NodeIndex index = finder_find(&graph->finder, pointer);
    if (index == NO_NODE) return NO_NODE;
    const Node *node = &graph->nodes[index];
    if (pointer == node->address) return index;
    bool is_inside = node->kind == NODE_MEMORY && pointer + graph->allocator_tail < node->address + node->size;
    return is_inside ? index : NO_NODE;
}

static void add_edge(Graph *graph, NodeIndex target, size_t word, Hold hold) {
    if (target == NO_NODE || hold == HOLD_NONE) return;
    graph->edges = grow(graph->edges, graph->edge_count, sizeof *graph->edges);
    graph->edges[graph->edge_count++] = (Edge){target, word & BY_ASSOCIATION, hold & 3U};
}

void graph_add_association(Graph *graph, uintptr_t value) {
    add_edge(graph, target_of(graph, value), BY_ASSOCIATION, HOLD_STRONG);
}

// The elements are numbered as if they followed the collection's own words.
void graph_add_element(Graph *graph, const Node *collection, uintptr_t element) {
    size_t word = collection->size / WORD + graph->edge_count - collection->first_edge;
    add_edge(graph, target_of(graph, element), word, HOLD_STRONG);
}

void graph_add_root(Graph *graph, uintptr_t pointer, RootKind kind, uintptr_t place) {
    NodeIndex target = target_of(graph, pointer);
    if (target == NO_NODE) return;
    graph->roots = grow(graph->roots, graph->root_count, sizeof *graph->roots);
    graph->roots[graph->root_count++] = (RootEdge){place, target, kind};
}

static Hold hold_of_capture(const GraphSource *source, const Node *block, size_t word, const Node *target) {
    if (target->kind == NODE_CELL) return HOLD_STRONG;
    if (target->kind == NODE_MEMORY) return HOLD_POSSIBLE;
    Hold hold = source->capture(block, word, source->context);
    // The retain of a class that counts for itself may have gone unseen.
    return hold == HOLD_BORROWED && target->count == UNKNOWN_COUNT ? HOLD_POSSIBLE : hold;
}

static Hold hold_of_cell(const Node *cell) {
    switch (((const CellHeader *)cell->bytes)->flags >> CELL_LAYOUT_SHIFT) {
    case CELL_STRONG: return HOLD_STRONG;
    case CELL_WEAK: return HOLD_NONE;
    case CELL_UNRETAINED: return HOLD_BORROWED; // also any object variable without ARC
    default: return HOLD_POSSIBLE;
    }
}

static Hold hold_of_ivar(const Layout *layout, size_t word, const Node *target) {
    if (layout->is_collection) return node_is_object(target) ? HOLD_STRONG : HOLD_POSSIBLE;
    const Field *field = field_at(layout, word * WORD);
    return field ? field->hold : HOLD_POSSIBLE;
}

static Hold hold_of_word(const GraphSource *source, const Node *node, size_t word, const Node *target) {
    if (node->kind == NODE_MEMORY) return HOLD_POSSIBLE;
    if (node->kind == NODE_CELL) return hold_of_cell(node);
    if (node_is_block(node)) return hold_of_capture(source, node, word, target);
    return hold_of_ivar(node->layout, word, target);
}

// The words before it are the runtime's.
static size_t first_own_word(const Node *node) {
    if (node->kind == NODE_MEMORY) return 0;
    if (node->kind == NODE_CELL) return sizeof(CellHeader) / WORD;
    return node_is_block(node) ? sizeof(BlockHeader) / WORD : 1;
}

static void add_edges(Graph *graph, const GraphSource *source, Node *node) {
    node->first_edge = graph->edge_count;
    const uintptr_t *words = node->bytes;
    for (size_t word = first_own_word(node); word < node->size / WORD; word++) {
        NodeIndex target = words[word] ? target_of(graph, words[word]) : NO_NODE;
        if (target != NO_NODE) add_edge(graph, target, word, hold_of_word(source, node, word, &graph->nodes[target]));
    }
    if (node_is_object(node)) source->add_other_edges(graph, node, source->context);
}

Graph graph_create(Node *nodes, NodeIndex count, const GraphSource *source) {
    Graph graph = {nodes, count, .finder = finder_create(nodes, count), .allocator_tail = source->allocator_tail};
    graph.edges = grow(NULL, 0, sizeof *graph.edges);
    for (NodeIndex i = 0; i < count; i++) add_edges(&graph, source, &nodes[i]);
    nodes[count] = (Node){.first_edge = graph.edge_count};
    apply_foundation_rules(&graph);
    loosen_borrowers(&graph);
    disregard_schedulers(&graph);
    return graph;
}

static bool is_explained(const Node *node) {
    // A leaked collection's storage is not kept by a stale pointer into it either.
    if (node->kind == NODE_MEMORY) return node->is_storage;
    // GNUstep Base keeps some of its own objects after their -dealloc.
    if (node->kind == NODE_DYING) return node->layout->origin == ORIGIN_PROGRAM;
    if (node->kind == NODE_OBJECT && node->layout->has_second_count) return false;
    return node->strong_references && node->strong_references == node->count;
}

static void explain_counts(Graph *graph) {
    for (size_t i = 0; i < graph->edge_count; i++)
        if (graph->edges[i].hold == HOLD_STRONG) graph->nodes[graph->edges[i].target].strong_references++;
    for (size_t i = 0; i < graph->root_count; i++)
        if (root_is_strong(&graph->roots[i])) graph->nodes[graph->roots[i].target].strong_references++;
    for (NodeIndex i = 0; i < graph->count; i++) graph->nodes[i].is_explained = is_explained(&graph->nodes[i]);
}

bool root_may_own(const Graph *graph, const RootEdge *root) {
    const Node *target = &graph->nodes[root->target];
    // An object that counts by itself cannot be shown to outlive the pool.
    if (root->kind == ROOT_ABANDONED_POOL) return target->count == UNKNOWN_COUNT;
    if (root_is_strong(root) || root->kind == ROOT_ASSUMED) return true;
    bool may_be_in_dealloc = root->kind == ROOT_STACK && target->kind == NODE_DYING;
    return !target->is_explained || may_be_in_dealloc;
}

void graph_find_reachable(Graph *graph) {
    explain_counts(graph);
    NodeIndex *queue = graph_per_node(graph, sizeof *queue);
    NodeIndex count = 0;
    for (size_t i = 0; i < graph->root_count; i++) {
        const RootEdge *root = &graph->roots[i];
        if (graph->nodes[root->target].is_reachable || !root_may_own(graph, root)) continue;
        graph->nodes[root->target].is_reachable = true;
        queue[count++] = root->target;
    }
    for (NodeIndex next = 0; next < count; next++) {
        const Node *node = &graph->nodes[queue[next]];
        for (size_t i = node->first_edge; i < node[1].first_edge; i++) {
            Edge edge = graph->edges[i];
            if (graph->nodes[edge.target].is_reachable || !edge_may_own(graph, edge)) continue;
            graph->nodes[edge.target].is_reachable = true;
            queue[count++] = edge.target;
        }
    }
    free(queue);
}
