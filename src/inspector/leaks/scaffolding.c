#include "inspector/leaks/scaffolding.h"

// A mock keeps its invocations in a collection, perhaps with a helper object before it and a wrapper around each.
enum { MOST_STEPS = 6, MOST_NODES = 256 };

static bool is_instance(const Node *node, const char *class_name) {
    return node_is_object(node) && descends_from(node->layout, class_name);
}

// An ordinary proxy leads to invocations too, if its target has a mock or a test case as its delegate.
static bool may_be_part_of_mock(const Node *node) {
    return !node->is_reachable && !is_instance(node, "NSProxy") && !is_instance(node, "XCTestCase");
}

// Searches breadth first. A node may be visited twice, since both bounds end the search.
static bool keeps_invocation(const Graph *graph, NodeIndex proxy) {
    struct {
        NodeIndex node;
        unsigned steps;
    } queue[MOST_NODES] = {{proxy, 0}};
    for (size_t next = 0, count = 1; next < count; next++) {
        const Node *node = &graph->nodes[queue[next].node];
        if (node_is_object(node) && node->layout->is_invocation) return true;
        if (queue[next].steps == MOST_STEPS) continue;
        for (size_t i = node->first_edge; i < node[1].first_edge && count < MOST_NODES; i++) {
            if (!may_be_part_of_mock(&graph->nodes[graph->edges[i].target])) continue;
            queue[count].node = graph->edges[i].target;
            queue[count++].steps = queue[next].steps + 1;
        }
    }
    return false;
}

void disregard_scaffolding(Graph *graph) {
    for (NodeIndex index = 0; index < graph->count; index++) {
        const Node *node = &graph->nodes[index];
        if (node->is_reachable) continue;
        bool is_mock = is_instance(node, "NSProxy") && keeps_invocation(graph, index);
        if (!is_mock && !is_instance(node, "XCTestCase")) continue;
        for (Edge *edge = graph->edges + node->first_edge; edge < graph->edges + node[1].first_edge; edge++)
            if (is_mock || !node_is_block(&graph->nodes[edge->target])) edge->hold = HOLD_BORROWED;
    }
}
