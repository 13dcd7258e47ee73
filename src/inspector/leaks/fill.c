#include "inspector/leaks/fill.h"

#include <stdlib.h>

typedef struct {
    Node *items;
    NodeIndex count;
} Nodes;

static void count_mark(uintptr_t address, Mark *found, void *count) {
    (void)address;
    *(size_t *)count += mark_kind(*found) == MARK_MEMORY;
}

static uint32_t known_count(size_t count) { return count < UNKNOWN_COUNT ? (uint32_t)count : UNKNOWN_COUNT; }

// An object or cell lies a little way into a block from malloc, and takes over that block's node.
static void take_over(Node *node, uintptr_t address, Mark found) {
    node->address = address;
    node->bytes = (const void *)address;
    node->size = allocation_size(mark_value(found));
    node->allocated = allocation_stack(mark_value(found));
    if (mark_kind(found) == MARK_CELL) {
        node->kind = NODE_CELL;
        node->count = known_count(runtime->cell_count(node->bytes));
    } else {
        node->kind = mark_kind(found) == MARK_DYING ? NODE_DYING : NODE_OBJECT;
        node->layout = layout_of(object_getClass((id)address));
        node->count = known_count(runtime->count((id)address));
    }
}

static void add_node(uintptr_t address, Mark *found, void *context) {
    Nodes *nodes = context;
    MarkKind kind = mark_kind(*found);
    if (kind == MARK_MEMORY) {
        nodes->items[nodes->count++] =
            (Node){address, (const void *)address, memory_size(*found), .period = memory_period(*found)};
    } else if (kind != MARK_CAPTURES && kind != MARK_NONE && nodes->count) {
        Node *last = &nodes->items[nodes->count - 1];
        if (last->kind == NODE_MEMORY && address < last->address + last->size) take_over(last, address, *found);
    }
}

static Hold capture(const Node *block, size_t word, void *context) {
    (void)context;
    Mark captures = mark_at((const char *)block->bytes + GRANULE);
    size_t index = word - sizeof(BlockHeader) / WORD;
    if (mark_kind(captures) != MARK_CAPTURES || index >= DESCRIBED_CAPTURES) return HOLD_POSSIBLE;
    return mark_value(captures) >> index & 1 ? HOLD_STRONG : HOLD_BORROWED;
}

static void add_association(id value, const void *key, void *graph) {
    (void)key;
    graph_add_association(graph, (uintptr_t)value);
}

static void add_associations(Graph *graph, const Node *object, void *context) {
    (void)context;
    runtime->each_association((id)object->address, add_association, graph);
}

static void add_foreign_association(id value, const void *key, void *graph) {
    (void)key;
    graph_add_root(graph, (uintptr_t)value, ROOT_ASSOCIATION, 0);
}

static void add_pool_entry(id object, const void *is_own, void *graph) {
    (void)is_own;
    graph_add_root(graph, (uintptr_t)object, ROOT_POOL, 0);
}

static void add_pool_entry_after_return(id object, const void *is_own, void *graph) {
    graph_add_root(graph, (uintptr_t)object, is_own ? ROOT_ABANDONED_POOL : ROOT_POOL, 0);
}

static void add_roots(Graph *graph, const Roots *roots) {
    for (const Root *root = roots->items; root < roots->items + roots->count; root++)
        for (uintptr_t address = hf_align_up(root->start, WORD); address + WORD <= root->end; address += WORD)
            graph_add_root(graph, *(const uintptr_t *)address, root->is_stack ? ROOT_STACK : ROOT_GLOBAL, 0);
    runtime->each_pool_entry(roots->has_returned ? add_pool_entry_after_return : add_pool_entry, graph);
    runtime->each_foreign_association(add_foreign_association, graph);
    // What was there before a fork is for the parent to report, and may be held by threads that the child lacks.
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (stack_is_inherited(node->allocated)) graph_add_root(graph, node->address, ROOT_ASSUMED, 0);
}

Graph graph_of_this_process(const Roots *roots) {
    size_t count = 0;
    shadow_each(count_mark, &count);
    Nodes nodes = {allocated(calloc(count + 1, sizeof(Node))), 0};
    shadow_each(add_node, &nodes);
    Graph graph = graph_create(nodes.items, nodes.count, &(GraphSource){capture, add_associations, NULL, 0});
    add_roots(&graph, roots);
    graph_find_reachable(&graph);
    return graph;
}
