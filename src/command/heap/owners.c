#include "owners.h"

// In plain memory nothing tells a reference from what an earlier use of the memory left there.
static bool is_trusted(const Node *holder, Edge edge) {
    return edge.hold == HOLD_STRONG || (edge.hold == HOLD_POSSIBLE && holder->kind != NODE_MEMORY);
}

static void adopt(Owners *owners, NodeIndex node, Owner owner) {
    if (owners->of[node].is_live) return;
    owner.is_live = true;
    owners->of[node] = owner;
    owners->order[owners->count++] = node;
}

// Searches breadth first, from this position in the order on.
static void spread(Owners *owners, NodeIndex position, bool only_trusted) {
    const Graph *graph = owners->graph;
    for (; position < owners->count; position++) {
        NodeIndex holder = owners->order[position];
        const Node *node = &graph->nodes[holder];
        for (size_t i = node->first_edge; i < node[1].first_edge; i++) {
            Edge edge = graph->edges[i];
            if (owners->of[edge.target].is_live || (only_trusted && !is_trusted(node, edge))) continue;
            if (edge_may_own(graph, edge)) adopt(owners, edge.target, (Owner){holder, .edge = edge});
        }
    }
}

// `kinds` has a bit for each RootKind.
static void spread_from_roots(Owners *owners, unsigned kinds) {
    const Graph *graph = owners->graph;
    NodeIndex position = owners->count;
    for (uint32_t i = 0; i < graph->root_count; i++) {
        const RootEdge *root = &graph->roots[i];
        if (kinds >> root->kind & 1 && root_may_own(graph, root))
            adopt(owners, root->target, (Owner){NO_NODE, .root = i});
    }
    spread(owners, position, true);
    spread(owners, position, false);
}

static void spread_from_unreachable(Owners *owners, bool only_unheld) {
    const Graph *graph = owners->graph;
    for (NodeIndex i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        if (node->kind == NODE_MEMORY || (only_unheld && node->strong_references)) continue;
        NodeIndex position = owners->count;
        adopt(owners, i, (Owner){NO_NODE, .root = NO_ROOT});
        spread(owners, position, false);
    }
}

Owners owners_find(const Graph *graph) {
    Owners owners = {graph, graph_per_node(graph, sizeof(Owner)), graph_per_node(graph, sizeof(NodeIndex)), 0};
    spread_from_roots(&owners, 1 << ROOT_GLOBAL | 1 << ROOT_ASSOCIATION);
    spread_from_roots(&owners, 1 << ROOT_POOL | 1 << ROOT_THREAD_LOCAL | 1 << ROOT_STACK);
    spread_from_roots(&owners, 1 << ROOT_MAPPING);
    spread_from_unreachable(&owners, true);
    spread_from_unreachable(&owners, false);
    return owners;
}

static bool has_spare_references(const Owners *owners, NodeIndex index) {
    const Graph *graph = owners->graph;
    const Owner *owner = &owners->of[index];
    bool owner_is_counted = true;
    if (owner->holder != NO_NODE)
        owner_is_counted = owner->edge.hold == HOLD_STRONG;
    else if (owner->root != NO_ROOT)
        owner_is_counted = root_is_strong(&graph->roots[owner->root]);
    return graph->nodes[index].count > graph->nodes[index].strong_references + !owner_is_counted;
}

bool edge_keeps(const Owners *owners, NodeIndex holder, Edge edge) {
    const Graph *graph = owners->graph;
    if (edge.hold == HOLD_STRONG) return true;
    if (!edge_may_own(graph, edge)) return false;
    if (owners->of[edge.target].holder == holder) return true;
    if (graph->nodes[edge.target].kind == NODE_MEMORY) return is_trusted(&graph->nodes[holder], edge);
    return has_spare_references(owners, edge.target);
}

bool root_keeps(const Owners *owners, size_t root) {
    const Graph *graph = owners->graph;
    const RootEdge *edge = &graph->roots[root];
    const Owner *owner = &owners->of[edge->target];
    if (root_is_strong(edge) || (owner->is_live && owner->holder == NO_NODE && owner->root == root)) return true;
    if (!root_may_own(graph, edge) || graph->nodes[edge->target].kind == NODE_MEMORY) return false;
    return has_spare_references(owners, edge->target);
}
