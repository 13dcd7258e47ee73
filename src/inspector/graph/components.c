#include "inspector/graph/components.h"

#include <stdlib.h>

bool edge_is_cause(const Graph *graph, Edge edge) {
    const Node *target = &graph->nodes[edge.target];
    return !target->is_reachable && target->kind != NODE_DYING && edge.hold != HOLD_BORROWED &&
           edge_may_own(graph, edge);
}

// Tarjan's algorithm, with its own stack of calls because a chain may be millions long.
typedef struct {
    NodeIndex node;
    size_t next_edge;
} Call;

typedef struct {
    Components *result;
    NodeIndex *number, *lowest; // by node; numbers start at 1
    NodeIndex last_number;
    NodeIndex *open; // visited, and not yet in a component
    NodeIndex open_count;
    Call *calls;
    NodeIndex depth;
} Search;

static void enter(Search *search, NodeIndex node) {
    search->number[node] = search->lowest[node] = ++search->last_number;
    search->open[search->open_count++] = node;
    search->calls[search->depth++] = (Call){node, search->result->graph->nodes[node].first_edge};
}

static void lower_to(NodeIndex *value, NodeIndex limit) {
    if (limit < *value) *value = limit;
}

// Components are completed last first, so `order` is filled from its end.
static void leave(Search *search) {
    Components *result = search->result;
    NodeIndex node = search->calls[--search->depth].node;
    if (search->depth) lower_to(&search->lowest[search->calls[search->depth - 1].node], search->lowest[node]);
    if (search->lowest[node] != search->number[node]) return;
    for (NodeIndex member = NO_NODE; member != node;) {
        member = search->open[--search->open_count];
        result->component[member] = search->number[node];
        result->order[result->graph->count - ++result->count] = member;
    }
}

static void search_from(Search *search, NodeIndex root) {
    const Graph *graph = search->result->graph;
    for (enter(search, root); search->depth;) {
        Call *call = &search->calls[search->depth - 1];
        if (call->next_edge == graph->nodes[call->node + 1].first_edge) {
            leave(search);
            continue;
        }
        Edge edge = graph->edges[call->next_edge++];
        if (!edge_is_cause(graph, edge) || search->result->component[edge.target]) continue;
        if (search->number[edge.target])
            lower_to(&search->lowest[call->node], search->number[edge.target]);
        else
            enter(search, edge.target);
    }
}

Components components_find(const Graph *graph) {
    Components result = {graph,
                         .order = graph_per_node(graph, sizeof(NodeIndex)),
                         .component = graph_per_node(graph, sizeof(NodeIndex)),
                         .came_by = graph_per_node(graph, sizeof(size_t)),
                         .came_from = graph_per_node(graph, sizeof(NodeIndex)),
                         .queue = graph_per_node(graph, sizeof(NodeIndex))};
    Search search = {&result, .number = graph_per_node(graph, sizeof(NodeIndex)),
                     .lowest = graph_per_node(graph, sizeof(NodeIndex)),
                     .open = graph_per_node(graph, sizeof(NodeIndex)), .calls = graph_per_node(graph, sizeof(Call))};
    for (NodeIndex i = 0; i < graph->count; i++)
        if (graph->nodes[i].kind != NODE_MEMORY && !graph->nodes[i].is_reachable && !search.number[i])
            search_from(&search, i);
    free(search.number);
    free(search.lowest);
    free(search.open);
    free(search.calls);
    result.order += graph->count - result.count;
    return result;
}

static Cycle trace_back(const Components *components, NodeIndex start) {
    Cycle cycle = {.length = 1};
    for (NodeIndex node = components->came_from[start]; node != start; node = components->came_from[node])
        cycle.length++;
    cycle.links = allocated(calloc(cycle.length, sizeof(Link)));
    NodeIndex node = start;
    for (size_t i = cycle.length; i-- > 0; node = components->came_from[node])
        cycle.links[i] = (Link){components->came_from[node], components->graph->edges[components->came_by[node] - 1]};
    return cycle;
}

// Breadth first. `came_by` is one more than an edge's index, and is all zeros between searches.
static Cycle search_cycle(Components *components, NodeIndex start, Hold least) {
    const Graph *graph = components->graph;
    NodeIndex count = 0;
    components->queue[count++] = start;
    for (NodeIndex next = 0; next < count && !components->came_by[start]; next++) {
        NodeIndex node = components->queue[next];
        for (size_t i = graph->nodes[node].first_edge; i < graph->nodes[node + 1].first_edge; i++) {
            Edge edge = graph->edges[i];
            if (edge.hold < least || components->component[edge.target] != components->component[start] ||
                components->came_by[edge.target] || !edge_is_cause(graph, edge))
                continue;
            components->came_by[edge.target] = i + 1;
            components->came_from[edge.target] = node;
            components->queue[count++] = edge.target;
        }
    }
    Cycle cycle = components->came_by[start] ? trace_back(components, start) : (Cycle){0};
    while (count) components->came_by[components->queue[--count]] = 0;
    return cycle;
}

Cycle find_cycle(Components *components, NodeIndex start) {
    Cycle cycle = search_cycle(components, start, HOLD_STRONG);
    return cycle.length ? cycle : search_cycle(components, start, HOLD_POSSIBLE);
}
