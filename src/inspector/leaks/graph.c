#include "inspector/leaks/graph.h"

#include <stdlib.h>
#include <string.h>

// The start of a __block variable's cell, from clang's Block ABI.
typedef struct {
    void *isa, *forwarding;
    uint32_t flags, size;
} CellHeader;

enum { CELL_LAYOUT_SHIFT = 28, CELL_STRONG = 3, CELL_WEAK = 4, CELL_UNRETAINED = 5, WORD = sizeof(uintptr_t) };

static void count_mark(uintptr_t address, Mark *found, void *count) {
    (void)address;
    *(size_t *)count += mark_kind(*found) == MARK_MEMORY;
}

// An object or cell lies a little way into a block from malloc, and takes over that block's node.
static void add_node(uintptr_t address, Mark *found, void *context) {
    Graph *graph = context;
    MarkKind kind = mark_kind(*found);
    if (kind == MARK_CAPTURES || kind == MARK_NONE) return;
    if (kind == MARK_MEMORY) {
        graph->nodes[graph->count++] =
            (Node){.address = address, .size = memory_size(*found), .period = memory_period(*found), .kind = kind};
    } else {
        Node *node = graph->count ? &graph->nodes[graph->count - 1] : NULL;
        if (!node || node->kind != MARK_MEMORY || address >= node->address + node->size) return;
        *shadow_of((void *)node->address) = 0;
        *node = (Node){address, allocation_size(mark_value(*found)), .allocated = allocation_stack(mark_value(*found)),
                       .period = node->period, .kind = kind};
    }
    *found = mark(MARK_NODE, graph->count - 1);
}

// Plain memory is also kept by a pointer into it, but an object only by its own address.
static NodeIndex node_at(const Graph *graph, uintptr_t pointer) {
    const Node *nodes = graph->nodes, *last = &nodes[graph->count - 1];
    if (pointer < nodes[0].address || pointer > last->address + last->size) return NO_NODE;
    Mark found = mark_at((void *)pointer);
    if (mark_kind(found) == MARK_NODE) return (NodeIndex)mark_value(found);
    NodeIndex low = 0;
    for (NodeIndex high = graph->count; high - low > 1;) {
        NodeIndex middle = low + (high - low) / 2;
        *(nodes[middle].address <= pointer ? &low : &high) = middle;
    }
    return nodes[low].kind == MARK_MEMORY && pointer - nodes[low].address < nodes[low].size ? low : NO_NODE;
}

static void add_edge(Graph *graph, NodeIndex target, size_t word, Hold hold) {
    if (target == NO_NODE || hold == HOLD_NONE) return;
    graph->edges = grow(graph->edges, graph->edge_count, sizeof *graph->edges);
    graph->edges[graph->edge_count++] = (Edge){target, word & BY_ASSOCIATION, hold & 3U};
}

static void add_association(id value, const void *key, void *graph) {
    (void)key;
    add_edge(graph, node_at(graph, (uintptr_t)value), BY_ASSOCIATION, HOLD_STRONG);
}

static Hold hold_of_capture(const Node *block, size_t word, const Node *target) {
    Mark captures = mark_at((char *)block->address + GRANULE);
    size_t index = word - sizeof(BlockHeader) / WORD;
    if (target->kind == MARK_CELL) return HOLD_STRONG;
    if (target->kind == MARK_MEMORY || mark_kind(captures) != MARK_CAPTURES || index >= DESCRIBED_CAPTURES)
        return HOLD_POSSIBLE;
    if (mark_value(captures) >> index & 1) return HOLD_STRONG;
    // The retain of a class that counts for itself may have gone unseen.
    return runtime->count((id)target->address) == SIZE_MAX ? HOLD_POSSIBLE : HOLD_BORROWED;
}

static Hold hold_of_cell(const Node *cell) {
    switch (((const CellHeader *)cell->address)->flags >> CELL_LAYOUT_SHIFT) {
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

static void add_edges(Graph *graph, Node *node) {
    node->first_edge = graph->edge_count;
    bool is_block = node_is_block(node);
    const Layout *layout = node_is_object(node) && !is_block ? layout_of(node_class(node)) : NULL;
    size_t header = is_block ? sizeof(BlockHeader) : node->kind == MARK_CELL ? sizeof(CellHeader) : 0;
    for (size_t word = header / WORD; word < node->size / WORD; word++) {
        NodeIndex index = node_at(graph, ((const uintptr_t *)node->address)[word]);
        if (index == NO_NODE) continue;
        const Node *target = &graph->nodes[index];
        Hold hold = is_block                  ? hold_of_capture(node, word, target)
                    : layout                  ? hold_of_ivar(layout, word, target)
                    : node->kind == MARK_CELL ? hold_of_cell(node)
                                              : HOLD_POSSIBLE;
        add_edge(graph, index, word, hold);
    }
    if (node_is_object(node)) runtime->each_association((id)node->address, add_association, graph);
}

static bool has_flag_set(const Node *object, const char *ivar) {
    const Field *field = field_named(layout_of(node_class(object)), ivar);
    return field && *(const char *)(object->address + field->start);
}

// An NSInvocation owns its target, arguments and result only once it has been told to retain them.
static void loosen_invocation(Graph *graph, const Node *invocation) {
    const Layout *layout = layout_of(node_class(invocation));
    bool owns_arguments = has_flag_set(invocation, "_argsRetained");
    for (Edge *edge = graph->edges + invocation->first_edge; edge < graph->edges + invocation[1].first_edge; edge++) {
        const Field *field = edge->word == BY_ASSOCIATION ? NULL : field_at(layout, edge->word * WORD);
        if (!field) continue;
        if (strcmp(field->name, "_target") == 0 && !has_flag_set(invocation, "_targetRetained"))
            edge->hold = HOLD_BORROWED;
        if (owns_arguments) continue;
        if (strcmp(field->name, "_retbuf") == 0) edge->hold = HOLD_BORROWED;
        if (strcmp(field->name, "_cframe") != 0) continue;
        const Node *frame = &graph->nodes[edge->target];
        for (size_t i = frame->first_edge; i < frame[1].first_edge; i++) graph->edges[i].hold = HOLD_BORROWED;
    }
}

typedef struct {
    Graph *graph;
    NodeIndex *pending; // each node is put here at most once in a walk
    NodeIndex pending_count;
    bool has_returned; // as in Roots
} Walk;

static void claim_storage(Walk *walk, NodeIndex collection) {
    Graph *graph = walk->graph;
    walk->pending[walk->pending_count++] = collection;
    while (walk->pending_count) {
        const Node *node = &graph->nodes[walk->pending[--walk->pending_count]];
        for (Edge *edge = graph->edges + node->first_edge; edge < graph->edges + node[1].first_edge; edge++) {
            Node *target = &graph->nodes[edge->target];
            edge->hold = HOLD_STRONG;
            if (target->kind != MARK_MEMORY || target->is_storage) continue;
            target->is_storage = true;
            walk->pending[walk->pending_count++] = edge->target;
        }
    }
}

// An entry that nothing will drain accounts for a reference, but is no reason to overlook a cycle.
static bool is_abandoned(const Walk *walk, id object, bool is_own) {
    return is_own && walk->has_returned && node_at(walk->graph, (uintptr_t)object) != NO_NODE &&
           runtime->count(object) != SIZE_MAX;
}

static void count_abandoned_entry(id object, const void *is_own, void *context) {
    Walk *walk = context;
    if (is_abandoned(walk, object, is_own))
        walk->graph->nodes[node_at(walk->graph, (uintptr_t)object)].strong_references++;
}

static void explain_counts(Walk *walk) {
    Graph *graph = walk->graph;
    for (NodeIndex i = 0; i < graph->count; i++)
        if (node_is_object(&graph->nodes[i]) && layout_of(node_class(&graph->nodes[i]))->is_collection)
            claim_storage(walk, i);
    for (size_t i = 0; i < graph->edge_count; i++)
        graph->nodes[graph->edges[i].target].strong_references += graph->edges[i].hold == HOLD_STRONG;
    runtime->each_pool_entry(count_abandoned_entry, walk);
    for (Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        if (node->kind == MARK_MEMORY) {
            // A leaked collection's storage is not kept by a stale pointer into it either.
            node->is_explained = node->is_storage;
        } else if (node->kind == MARK_DYING) {
            // GNUstep Base keeps some of its own objects after their -dealloc.
            node->is_explained = image_origin((uintptr_t)node_class(node)) == ORIGIN_PROGRAM;
        } else if (node->strong_references) {
            void *address = (void *)node->address;
            size_t count = node->kind == MARK_CELL ? runtime->cell_count(address) : runtime->count(address);
            node->is_explained = count == node->strong_references;
        }
    }
}

static void reach(Walk *walk, NodeIndex index) {
    if (index == NO_NODE || walk->graph->nodes[index].is_reachable) return;
    walk->graph->nodes[index].is_reachable = true;
    walk->pending[walk->pending_count++] = index;
}

static void reach_object(id object, const void *key, void *context) {
    (void)key;
    Walk *walk = context;
    reach(walk, node_at(walk->graph, (uintptr_t)object));
}

static void reach_pool_entry(id object, const void *is_own, void *walk) {
    if (!is_abandoned(walk, object, is_own)) reach_object(object, NULL, walk);
}

static void reach_from_root(Walk *walk, const Root *root) {
    for (uintptr_t address = hf_align_up(root->start, WORD); address + WORD <= root->end; address += WORD) {
        NodeIndex index = node_at(walk->graph, *(const uintptr_t *)address);
        if (index == NO_NODE) continue;
        const Node *node = &walk->graph->nodes[index];
        bool may_be_in_dealloc = root->is_stack && node->kind == MARK_DYING;
        if (!node->is_explained || may_be_in_dealloc) reach(walk, index);
    }
}

static void find_reachable(Walk *walk, const Roots *roots) {
    const Graph *graph = walk->graph;
    for (size_t i = 0; i < roots->count; i++) reach_from_root(walk, &roots->items[i]);
    runtime->each_pool_entry(reach_pool_entry, walk);
    runtime->each_foreign_association(reach_object, walk);
    // What was there before a fork is for the parent to report, and may be held by threads that the child lacks.
    for (NodeIndex i = 0; i < graph->count; i++)
        if (stack_is_inherited(graph->nodes[i].allocated)) reach(walk, i);

    while (walk->pending_count) {
        const Node *node = &graph->nodes[walk->pending[--walk->pending_count]];
        for (size_t i = node->first_edge; i < node[1].first_edge; i++)
            if (edge_may_own(graph, graph->edges[i])) reach(walk, graph->edges[i].target);
    }
}

Graph graph_build(const Roots *roots) {
    size_t count = 0;
    shadow_each(count_mark, &count);
    Graph graph = {.nodes = allocated(calloc(count + 1, sizeof(Node)))};
    shadow_each(add_node, &graph);
    if (!graph.count) return graph;
    for (NodeIndex i = 0; i < graph.count; i++) add_edges(&graph, &graph.nodes[i]);
    graph.nodes[graph.count].first_edge = graph.edge_count;
    for (const Node *node = graph.nodes; node < graph.nodes + graph.count; node++)
        if (node_is_object(node) && layout_of(node_class(node))->is_invocation) loosen_invocation(&graph, node);

    Walk walk = {&graph, allocated(calloc(count + 1, sizeof(NodeIndex))), 0, roots->has_returned};
    explain_counts(&walk);
    find_reachable(&walk, roots);
    free(walk.pending);
    return graph;
}
