#include "overview.h"

#include "inspector/graph/causes.h"
#include "names.h"
#include "paths.h"

#include <stdlib.h>

// An object is a holder if it keeps this part of the heap alive, besides what the holders below it do.
enum { HOLDER_SHARE = 50, MOST_HOLDERS = 10 };

static json_t *classes_json(const Census *census) {
    json_t *list = json_array();
    for (size_t i = 0; i < census->row_count; i++) {
        const ClassRow *row = census->rows[i];
        if (!row->amount.count) continue;
        json_array_append_new(list, json_pack("{so sI sI sI}", "class", json_text(row->name), "count",
                                              (json_int_t)row->amount.count, "bytes", (json_int_t)row->amount.bytes,
                                              "retained", (json_int_t)row->retained));
    }
    sort_by_member(list, "retained");
    return list;
}

// The holders of one holding.
typedef struct {
    NodeIndex example;
    size_t count, longer;
    size_t bytes, objects; // what they keep alive; the objects leave out themselves
    Map held;              // how many of those objects each ClassRow has
} Holders;

// Returns, by node, whether it is a holder. So is every node that no other dominates, so the holders share out the
// heap.
static bool *find_holders(const Census *census, Holders *by_holding) {
    const Graph *graph = &census->heap->graph;
    const Dominators *dominators = &census->dominators;
    bool *is_holder = graph_per_node(graph, sizeof *is_holder);
    size_t *bytes = graph_per_node(graph, sizeof *bytes);
    for (NodeIndex i = dominators->count; i-- > 0;) {
        NodeIndex node = dominators->order[i], dominator = dominators->nearest[node];
        bytes[node] += node_bytes(&graph->nodes[node]);
        bool is_large = graph->nodes[node].kind != NODE_MEMORY && bytes[node] >= census->total.bytes / HOLDER_SHARE;
        is_holder[node] = is_large || dominator == NO_NODE;
        if (!is_holder[node]) {
            bytes[dominator] += bytes[node];
            continue;
        }
        Holders *holders = &by_holding[census->holding_of[node]];
        if (!holders->count || !census->is_longer[node]) holders->example = node;
        holders->count++;
        holders->longer += census->is_longer[node];
        holders->bytes += bytes[node];
    }
    free(bytes);
    return is_holder;
}

static void count_held(const Census *census, const bool *is_holder, Holders *by_holding) {
    const Graph *graph = &census->heap->graph;
    const Dominators *dominators = &census->dominators;
    uint32_t *held_by = graph_per_node(graph, sizeof *held_by);
    for (NodeIndex i = 0; i < dominators->count; i++) {
        NodeIndex node = dominators->order[i];
        held_by[node] = is_holder[node] ? census->holding_of[node] : held_by[dominators->nearest[node]];
        if (is_holder[node] || graph->nodes[node].kind == NODE_MEMORY) continue;
        Holders *holders = &by_holding[held_by[node]];
        void **count = map_slot(&holders->held, (uintptr_t)holding_of(census, node)->row);
        *count = (void *)((uintptr_t)*count + 1);
        holders->objects++;
    }
    free(held_by);
}

static json_t *holder_json(const Census *census, const Holders *holders) {
    json_t *held = json_array();
    for (size_t i = 0; i < census->row_count; i++) {
        uintptr_t count = (uintptr_t)map_find(&holders->held, (uintptr_t)census->rows[i]);
        if (!count) continue;
        json_array_append_new(
            held, json_pack("{so sI}", "class", json_text(census->rows[i]->name), "count", (json_int_t)count));
    }
    sort_by_member(held, "count");
    json_t *json = holding_json(census, holders->example, (Amount){holders->count, holders->bytes}, holders->longer);
    json_object_update_new(json, json_pack("{sI so}", "objects", (json_int_t)holders->objects, "held", held));
    return json;
}

static int larger_first(const void *left, const void *right) {
    const Holders *a = left, *b = right;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

static json_t *holders_json(const Census *census) {
    Holders *holders = allocated(calloc(census->holding_count + 1, sizeof *holders));
    bool *is_holder = find_holders(census, holders);
    count_held(census, is_holder, holders);
    qsort(holders, census->holding_count, sizeof *holders, larger_first);
    json_t *list = json_array();
    for (size_t i = 0; i < MOST_HOLDERS && holders[i].count; i++)
        json_array_append_new(list, holder_json(census, &holders[i]));
    free(is_holder);
    free(holders);
    return list;
}

static json_t *unreachable_json(const Census *census) {
    Groups groups = group_leaks(&census->heap->graph, NULL);
    StepDetails details = step_details(census->heap);
    json_t *list = json_array();
    for (size_t i = 0; i < groups.count; i++) json_array_append_new(list, group_json(groups.items[i], &details));
    return list;
}

void add_overview(json_t *report, const Census *census) {
    json_object_set_new(report, "classes", classes_json(census));
    json_object_set_new(report, "holders", holders_json(census));
    json_object_set_new(report, "groups", unreachable_json(census));
}
