#include "census.h"

#include "names.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Census census;
    Map rows, routes, holdings; // by the hash of their names
} Counting;

// What one step from a holding leads to.
typedef struct {
    Holding *holding;
    bool repeats;
} Transition;

static ClassRow *row_named(Counting *counting, const char *name) {
    void **slot = map_slot(&counting->rows, hash_text(0, name));
    if (*slot) return *slot;
    Census *census = &counting->census;
    ClassRow *row = allocated(malloc(sizeof *row));
    *row = (ClassRow){.name = name};
    census->rows = (ClassRow **)grow((void *)census->rows, census->row_count, sizeof(ClassRow *));
    census->rows[census->row_count++] = row;
    *slot = row;
    return row;
}

static const Route *route_after(Counting *counting, const Route *parent, const char *label) {
    uint64_t key = route_key(parent ? parent->key : 0, label);
    void **slot = map_slot(&counting->routes, key);
    if (*slot) return *slot;
    Census *census = &counting->census;
    Route *route = allocated(malloc(sizeof *route));
    *route = (Route){parent, label, key, (uint32_t)census->route_count};
    census->routes = (Route **)grow((void *)census->routes, census->route_count, sizeof(Route *));
    census->routes[census->route_count++] = route;
    *slot = route;
    return route;
}

static Holding *holding_for(Counting *counting, const Route *route, NodeIndex node) {
    Census *census = &counting->census;
    const char *name = node_name(&census->heap->graph.nodes[node]);
    void **slot = map_slot(&counting->holdings, holding_key(route->key, name));
    if (*slot) return *slot;
    Holding *holding = allocated(malloc(sizeof *holding));
    *holding = (Holding){route, row_named(counting, name), .example = node, .number = (uint32_t)census->holding_count};
    census->holdings = (Holding **)grow((void *)census->holdings, census->holding_count, sizeof(Holding *));
    census->holdings[census->holding_count++] = holding;
    *slot = holding;
    return holding;
}

// Where the route has already taken this step, or null. Two collections are only the same step if the same one came
// before both.
static const Route *earlier_step(const Route *route, const char *label, bool is_by_ivar) {
    for (const Route *each = route; each->parent; each = each->parent)
        if (strcmp(each->label, label) == 0 && (is_by_ivar || strcmp(each->parent->label, route->label) == 0))
            return each;
    return NULL;
}

// `step` is null if the holder is plain memory.
static Transition *make_transition(Counting *counting, const Route *route, const PathStep *step, NodeIndex node) {
    const Route *earlier = NULL;
    if (step) {
        bool is_capture = node_is_block(step->node) && !step->by_association;
        const char *label = is_capture ? block_name(counting->census.heap, step->node) : step_label(step);
        earlier = earlier_step(route, label, step->ivar);
        route = earlier ? earlier : route_after(counting, route, label);
    }
    Transition *transition = allocated(malloc(sizeof *transition));
    *transition = (Transition){holding_for(counting, route, node), earlier};
    return transition;
}

// Names are compared only for the first node to take each step.
static const Transition *transition_to(Counting *counting, NodeIndex node) {
    const Census *census = &counting->census;
    const Graph *graph = &census->heap->graph;
    const Owner *owner = &census->owners.of[node];
    const Node *holder = &graph->nodes[owner->holder];
    PathStep step = step_for(graph, holder, owner->edge);
    uint64_t key = hash_word((uintptr_t)node_name(&graph->nodes[node]), step.by_association);
    key = hash_word(key, node_is_block(holder) ? node_invoke(holder) : (uintptr_t)step.ivar);

    Holding *from = holding_of(census, owner->holder);
    void **slot = map_slot(&from->next, key);
    if (!*slot) *slot = make_transition(counting, from->route, holder->kind == NODE_MEMORY ? NULL : &step, node);
    return *slot;
}

static void sort_into_holdings(Counting *counting) {
    Census *census = &counting->census;
    for (NodeIndex i = 0; i < census->owners.count; i++) {
        NodeIndex node = census->owners.order[i];
        const Owner *owner = &census->owners.of[node];
        if (owner->holder == NO_NODE) {
            const Route *route = route_after(counting, NULL, root_name(census->heap, owner->root));
            census->holding_of[node] = holding_for(counting, route, node)->number;
        } else {
            const Transition *transition = transition_to(counting, node);
            census->holding_of[node] = transition->holding->number;
            census->is_longer[node] = transition->repeats || census->is_longer[owner->holder];
        }
    }
}

// Plain memory is charged to the nearest object that dominates it, if there is one.
static void add_amounts(Census *census) {
    const Graph *graph = &census->heap->graph;
    NodeIndex *charged_to = graph_per_node(graph, sizeof *charged_to);
    for (NodeIndex i = 0; i < census->dominators.count; i++) {
        NodeIndex index = census->dominators.order[i], dominator = census->dominators.nearest[index];
        const Node *node = &graph->nodes[index];
        bool is_owned_memory = node->kind == NODE_MEMORY && dominator != NO_NODE &&
                               graph->nodes[charged_to[dominator]].kind != NODE_MEMORY;
        charged_to[index] = is_owned_memory ? charged_to[dominator] : index;
        Holding *holding = holding_of(census, charged_to[index]);
        holding->amount.bytes += node_bytes(node);
        holding->amount.count += !is_owned_memory;
        holding->longer += !is_owned_memory && census->is_longer[index];
        census->total.bytes += node_bytes(node);
        census->total.count += node->kind != NODE_MEMORY;
    }
    for (size_t i = 0; i < census->holding_count; i++) {
        const Holding *holding = census->holdings[i];
        holding->row->amount.count += holding->amount.count;
        holding->row->amount.bytes += holding->amount.bytes;
    }
    free(charged_to);
}

// Returns the live nodes so ordered that all that one dominates come right after it. `sizes` gets, by node, how many
// that makes with the node itself.
static NodeIndex *order_by_subtree(const Census *census, NodeIndex *sizes) {
    const Graph *graph = &census->heap->graph;
    const Dominators *dominators = &census->dominators;
    for (NodeIndex i = dominators->count; i-- > 0;) {
        NodeIndex node = dominators->order[i];
        sizes[node]++;
        if (dominators->nearest[node] != NO_NODE) sizes[dominators->nearest[node]] += sizes[node];
    }
    NodeIndex *order = graph_per_node(graph, sizeof *order);
    NodeIndex *next_below = graph_per_node(graph, sizeof *next_below);
    NodeIndex next_at_top = 0;
    for (NodeIndex i = 0; i < dominators->count; i++) {
        NodeIndex node = dominators->order[i], dominator = dominators->nearest[node];
        NodeIndex *next = dominator == NO_NODE ? &next_at_top : &next_below[dominator];
        order[*next] = node;
        next_below[node] = *next + 1;
        *next += sizes[node];
    }
    free(next_below);
    return order;
}

static void add_retained(Census *census) {
    const Graph *graph = &census->heap->graph;
    const Dominators *dominators = &census->dominators;
    for (NodeIndex i = dominators->count; i-- > 0;) {
        NodeIndex node = dominators->order[i];
        census->retained[node] += node_bytes(&graph->nodes[node]);
        if (dominators->nearest[node] != NO_NODE) census->retained[dominators->nearest[node]] += census->retained[node];
    }

    // An instance that another of its class dominates has been counted with that one.
    NodeIndex *sizes = graph_per_node(graph, sizeof *sizes);
    NodeIndex *order = order_by_subtree(census, sizes);
    for (size_t position = 0; position < dominators->count; position++) {
        NodeIndex node = order[position];
        ClassRow *row = holding_of(census, node)->row;
        bool is_owned_memory = graph->nodes[node].kind == NODE_MEMORY && dominators->nearest[node] != NO_NODE;
        if (is_owned_memory || position < row->counted_until) continue;
        row->retained += census->retained[node];
        row->counted_until = position + sizes[node];
    }
    free(order);
    free(sizes);
}

Census census_take(TargetHeap *heap, void (*progress)(const char *stage, size_t nodes)) {
    const Graph *graph = &heap->graph;
    Counting counting = {.census = {.heap = heap}};
    Census *census = &counting.census;
    progress("finding owners", graph->count);
    census->owners = owners_find(graph);
    progress("finding what each object keeps alive", graph->count);
    census->dominators = dominators_find(&census->owners);

    progress("counting", graph->count);
    census->holding_of = graph_per_node(graph, sizeof *census->holding_of);
    census->is_longer = graph_per_node(graph, sizeof *census->is_longer);
    census->retained = graph_per_node(graph, sizeof *census->retained);
    sort_into_holdings(&counting);
    add_amounts(census);
    add_retained(census);
    return *census;
}
