#include "paths.h"

#include "names.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_STEPS = 40 };

static bool are_alike(const PathStep *a, const PathStep *b) {
    if (node_name(a->node) != node_name(b->node) || a->ivar != b->ivar || a->by_association != b->by_association)
        return false;
    return !node_is_block(a->node) || node_invoke(a->node) == node_invoke(b->node);
}

static void reverse(PathStep *steps, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        PathStep step = steps[i];
        steps[i] = steps[count - 1 - i];
        steps[count - 1 - i] = step;
    }
}

json_t *path_json(const Census *census, NodeIndex node, Owner owner) {
    const Graph *graph = &census->heap->graph;
    PathStep *steps = NULL;
    size_t count = 0;
    // A doubt about a word in plain memory goes to the object before that memory.
    bool is_certain = true;
    for (; owner.holder != NO_NODE; owner = census->owners.of[owner.holder]) {
        const Node *holder = &graph->nodes[owner.holder];
        is_certain &= owner.edge.hold == HOLD_STRONG;
        if (holder->kind == NODE_MEMORY) continue;
        PathStep step = step_for(graph, holder, owner.edge);
        step.is_certain = is_certain;
        is_certain = true;
        if (count && are_alike(&steps[count - 1], &step)) {
            steps[count - 1].repeat++;
            steps[count - 1].is_certain &= step.is_certain;
        } else {
            steps = grow(steps, count, sizeof step);
            steps[count++] = step;
        }
    }
    reverse(steps, count);

    const Node *last = &graph->nodes[node];
    StepDetails details = step_details(census->heap);
    json_t *json = steps_json(steps, count, MOST_STEPS, last, &details);
    free(steps);
    json_t *root = root_json(census->heap, owner.root);
    json_object_set_new(json, "path", json_text(format("%s -> %s", text_of(root, "name"), text_of(json, "path"))));
    json_object_set_new(json, "root", root);
    json_object_set_new(json, "class", json_text(node_name(last)));
    json_object_set_new(json, "address", json_sprintf("0x%" PRIxPTR, last->address));
    return json;
}

json_t *holding_json(const Census *census, NodeIndex example, Amount amount, size_t longer) {
    json_t *json = path_json(census, example, census->owners.of[example]);
    json_object_update_new(json, json_pack("{sI sI sI}", "count", (json_int_t)amount.count, "bytes",
                                           (json_int_t)amount.bytes, "longer", (json_int_t)longer));
    return json;
}

typedef struct {
    json_t *item;
    long long number;
    size_t position;
} Ranked;

static int larger_first(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (a->number != b->number) return a->number < b->number ? 1 : -1;
    return (a->position > b->position) - (a->position < b->position);
}

void sort_by_member(json_t *array, const char *key) {
    size_t count = json_array_size(array);
    Ranked *ranked = allocated(calloc(count + 1, sizeof *ranked));
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_incref(json_array_get(array, i));
        ranked[i] = (Ranked){item, number_of(item, key), i};
    }
    qsort(ranked, count, sizeof *ranked, larger_first);
    for (size_t i = 0; i < count; i++) json_array_set_new(array, i, ranked[i].item);
    free(ranked);
}
