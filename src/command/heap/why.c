#include "why.h"

#include "names.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    NodeIndex example;
    Amount amount; // the bytes are those that they keep alive
    size_t longer;
} Instances;

static bool is_instance(const Node *node, const char *name, Map *known) {
    if (!node_is_object(node)) return strcmp(node_name(node), name) == 0;
    void **slot = map_slot(known, (uintptr_t)node->layout);
    if (!*slot) *slot = strcmp(node_name(node), name) == 0 || descends_from(node->layout, name) ? "yes" : "";
    return *(const char *)*slot;
}

// Each byte is charged to the nearest instance that keeps it alive.
static void add_kept_bytes(const Census *census, const bool *is_wanted, Instances *by_holding) {
    const Graph *graph = &census->heap->graph;
    Instances **keeper = (Instances **)graph_per_node(graph, sizeof(Instances *));
    for (NodeIndex i = 0; i < census->dominators.count; i++) {
        NodeIndex node = census->dominators.order[i], dominator = census->dominators.nearest[node];
        if (is_wanted[node])
            keeper[node] = &by_holding[census->holding_of[node]];
        else if (dominator != NO_NODE)
            keeper[node] = keeper[dominator];
        if (keeper[node]) keeper[node]->amount.bytes += node_bytes(&graph->nodes[node]);
    }
    free((void *)keeper);
}

static json_t *paths_to_class(const Census *census, const char *name) {
    const Graph *graph = &census->heap->graph;
    Instances *by_holding = allocated(calloc(census->holding_count + 1, sizeof *by_holding));
    bool *is_wanted = graph_per_node(graph, sizeof *is_wanted);
    Map known = {0};
    for (NodeIndex i = 0; i < census->owners.count; i++) {
        NodeIndex node = census->owners.order[i];
        is_wanted[node] = is_instance(&graph->nodes[node], name, &known);
        if (!is_wanted[node]) continue;
        Instances *instances = &by_holding[census->holding_of[node]];
        if (!instances->amount.count++) instances->example = node;
        instances->longer += census->is_longer[node];
    }
    add_kept_bytes(census, is_wanted, by_holding);

    json_t *paths = json_array();
    for (const Instances *each = by_holding; each < by_holding + census->holding_count; each++)
        if (each->amount.count)
            json_array_append_new(paths, holding_json(census, each->example, each->amount, each->longer));
    sort_by_member(paths, "count");
    free(is_wanted);
    free(by_holding);
    return paths;
}

typedef struct {
    const Census *census;
    NodeIndex target;
    json_t *paths;
    Map seen; // the JSON of each kind of reference
} References;

// References that are alike share one path, and are counted in its "references".
static void add_reference(References *references, uint64_t kind, Owner owner) {
    void **slot = map_slot(&references->seen, kind);
    if (!*slot) {
        *slot = path_json(references->census, references->target, owner);
        json_array_append_new(references->paths, *slot);
    }
    json_object_set_new(*slot, "references", json_integer(number_of(*slot, "references") + 1));
}

static void add_references_from(References *references, NodeIndex holder) {
    const Census *census = references->census;
    const Graph *graph = &census->heap->graph;
    const Node *node = &graph->nodes[holder];
    for (size_t i = node->first_edge; i < node[1].first_edge; i++) {
        Edge edge = graph->edges[i];
        if (edge.target != references->target || !edge_keeps(&census->owners, holder, edge)) continue;
        PathStep step = step_for(graph, node, edge);
        uint64_t kind = hash_word(hash_word(census->holding_of[holder], step.by_association), (uintptr_t)step.ivar);
        add_reference(references, kind, (Owner){holder, .edge = edge, .is_live = true});
    }
}

// One for each reference that would have to go. One from something that the target itself holds is left out.
static json_t *paths_to_node(const Census *census, NodeIndex target) {
    const Graph *graph = &census->heap->graph;
    const Owners *owners = &census->owners;
    References references = {census, target, json_array(), {0}};
    if (is_unreachable_start(&owners->of[target])) add_reference(&references, 0, owners->of[target]);
    for (uint32_t i = 0; i < graph->root_count; i++)
        if (graph->roots[i].target == target && root_keeps(owners, i))
            add_reference(&references, hash_text(0, root_name(census->heap, i)),
                          (Owner){NO_NODE, .root = i, .is_live = true});

    bool *is_below = graph_per_node(graph, sizeof *is_below);
    for (NodeIndex i = 0; i < owners->count; i++) {
        NodeIndex node = owners->order[i], holder = owners->of[node].holder;
        is_below[node] = node == target || (holder != NO_NODE && is_below[holder]);
        if (!is_below[node]) add_references_from(&references, node);
    }
    free(is_below);
    return references.paths;
}

static NodeIndex node_at(const Census *census, const char *subject) {
    char *end;
    uintptr_t address = strtoull(subject, &end, 16);
    if (*end) fail("--why takes the name of a class or an address, not '%s'", subject);
    NodeIndex node = finder_find(&census->heap->graph.finder, address);
    if (node == NO_NODE || !census->owners.of[node].is_live)
        fail("%s has no live object at %s; literals, classes and tagged pointers are not on the heap",
             census->heap->target->label, subject);
    return node;
}

void add_reasons(json_t *report, const Census *census, const char *subject) {
    bool is_address = starts_with(subject, "0x");
    json_t *paths = is_address ? paths_to_node(census, node_at(census, subject)) : paths_to_class(census, subject);
    json_object_set_new(report, "why", json_text(subject));
    json_object_set_new(report, "paths", paths);
}
