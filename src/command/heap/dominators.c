// Lengauer and Tarjan's algorithm, in its simple form. Nothing recurses, because a chain may be millions long.
#include "dominators.h"

#include <stdlib.h>

// A vertex is a node's number in a depth-first search. Vertex 1 stands for all the roots, and 0 for none.
typedef uint32_t Vertex;

enum { ROOTS = 1 };

// For each vertex, a list of those that refer to it, besides its parent.
typedef struct {
    Vertex source;
    uint32_t next; // 0 at the end
} Predecessor;

typedef struct {
    NodeIndex node;
    Vertex parent;
    Vertex semidominator;
    Vertex dominator;
    Vertex ancestor, best;       // in the forest of finished vertices, and the best candidate on the way there
    Vertex bucket, next_waiting; // the list of the vertices whose semidominator this is
    uint32_t first_predecessor;
} VertexFacts;

typedef struct {
    NodeIndex node;
    uint32_t edges_done;
} Call;

typedef struct {
    const Owners *owners;
    Vertex *vertex_of; // by node
    VertexFacts *facts;
    Vertex last;
    Predecessor *predecessors; // from index 1
    uint32_t predecessor_count;
    Call *calls;
    Vertex *trail;
} Search;

// Returns whether the target is new.
static bool arrive(Search *search, Vertex source, NodeIndex target) {
    Vertex vertex = search->vertex_of[target];
    if (!vertex) {
        vertex = ++search->last;
        search->vertex_of[target] = vertex;
        search->facts[vertex] = (VertexFacts){target, source, .semidominator = source, .best = vertex};
        return true;
    }
    if (search->predecessor_count == UINT32_MAX) fail("the heap has too many references");
    search->predecessors = grow(search->predecessors, search->predecessor_count, sizeof(Predecessor));
    search->predecessors[search->predecessor_count] = (Predecessor){source, search->facts[vertex].first_predecessor};
    search->facts[vertex].first_predecessor = search->predecessor_count++;
    return false;
}

static void search_from_root(Search *search, NodeIndex start) {
    const Graph *graph = search->owners->graph;
    NodeIndex depth = 0;
    if (arrive(search, ROOTS, start)) search->calls[depth++] = (Call){start, 0};
    while (depth) {
        Call *call = &search->calls[depth - 1];
        size_t position = graph->nodes[call->node].first_edge + call->edges_done++;
        if (position == graph->nodes[call->node + 1].first_edge) {
            depth--;
            continue;
        }
        Edge edge = graph->edges[position];
        if (edge_keeps(search->owners, call->node, edge) && arrive(search, search->vertex_of[call->node], edge.target))
            search->calls[depth++] = (Call){edge.target, 0};
    }
}

// Of the finished vertices from this one up, the one with the earliest semidominator. It shortens the way as it goes.
static Vertex best_above(Search *search, Vertex vertex) {
    VertexFacts *facts = search->facts;
    size_t length = 0;
    for (Vertex each = vertex; facts[facts[each].ancestor].ancestor; each = facts[each].ancestor)
        search->trail[length++] = each;
    while (length) {
        VertexFacts *each = &facts[search->trail[--length]];
        const VertexFacts *above = &facts[each->ancestor];
        if (facts[above->best].semidominator < facts[each->best].semidominator) each->best = above->best;
        each->ancestor = above->ancestor;
    }
    return facts[vertex].best;
}

static void finish_vertex(Search *search, Vertex vertex) {
    VertexFacts *facts = search->facts, *own = &facts[vertex];
    for (uint32_t i = own->first_predecessor; i; i = search->predecessors[i].next) {
        Vertex candidate = search->predecessors[i].source;
        if (candidate > vertex) candidate = facts[best_above(search, candidate)].semidominator;
        if (candidate < own->semidominator) own->semidominator = candidate;
    }
    own->next_waiting = facts[own->semidominator].bucket;
    facts[own->semidominator].bucket = vertex;
    own->ancestor = own->parent;

    for (Vertex waiting = facts[own->parent].bucket; waiting; waiting = facts[waiting].next_waiting) {
        Vertex best = best_above(search, waiting);
        facts[waiting].dominator = facts[best].semidominator < facts[waiting].semidominator ? best : own->parent;
    }
    facts[own->parent].bucket = 0;
}

Dominators dominators_find(const Owners *owners) {
    const Graph *graph = owners->graph;
    Search search = {owners,
                     .vertex_of = graph_per_node(graph, sizeof(Vertex)),
                     .facts = allocated(calloc((size_t)owners->count + ROOTS + 1, sizeof(VertexFacts))),
                     .last = ROOTS,
                     .predecessors = grow(NULL, 0, sizeof(Predecessor)),
                     .predecessor_count = 1,
                     .calls = graph_per_node(graph, sizeof(Call)),
                     .trail = graph_per_node(graph, sizeof(Vertex))};
    for (size_t i = 0; i < graph->root_count; i++)
        if (root_keeps(owners, i)) search_from_root(&search, graph->roots[i].target);
    for (NodeIndex i = 0; i < graph->count; i++)
        if (is_unreachable_start(&owners->of[i])) search_from_root(&search, i);
    free(search.calls);
    free(search.vertex_of);
    for (Vertex vertex = search.last; vertex > ROOTS; vertex--) finish_vertex(&search, vertex);

    Dominators result = {graph_per_node(graph, sizeof(NodeIndex)), graph_per_node(graph, sizeof(NodeIndex)), 0};
    search.facts[ROOTS].node = NO_NODE;
    for (Vertex vertex = ROOTS + 1; vertex <= search.last; vertex++) {
        VertexFacts *own = &search.facts[vertex];
        if (own->dominator != own->semidominator) own->dominator = search.facts[own->dominator].dominator;
        result.nearest[own->node] = search.facts[own->dominator].node;
        result.order[result.count++] = own->node;
    }
    free(search.facts);
    free(search.predecessors);
    free(search.trail);
    return result;
}
