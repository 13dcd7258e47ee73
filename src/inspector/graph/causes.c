#include "inspector/graph/causes.h"

#include "common/map.h"
#include "inspector/graph/components.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Components components;
    SiteOfStack *site_of;
    Groups groups;
    Map by_signature;
    Group drained;   // not reported: what only an abandoned pool keeps alive
    Group **holders; // by node: the group of the first leak found to hold it
} Sorting;

// Equal for objects of one class from one line.
static uint64_t node_signature(const Sorting *sorting, const Node *node) {
    if (node_is_block(node)) return node_invoke(node);
    uint64_t site = sorting->site_of ? sorting->site_of(node->allocated) : 0;
    return hash_word(site, (uintptr_t)node_name(node));
}

static Group *group_for(Sorting *sorting, uint64_t signature, Group first) {
    void **slot = map_slot(&sorting->by_signature, hash_word(signature, first.cause));
    if (!*slot) {
        Groups *groups = &sorting->groups;
        groups->items = (Group **)grow((void *)groups->items, groups->count, sizeof(Group *));
        Group *group = *slot = groups->items[groups->count++] = allocated(malloc(sizeof first));
        *group = first;
    }
    Group *group = *slot;
    group->instances++;
    return group;
}

// Plain memory does not show in a path, and cycles that differ only in the length of a run are one group.
static Group *group_for_cycle(Sorting *sorting, Cycle cycle) {
    const Node *nodes = sorting->components.graph->nodes;
    const Node *first = &nodes[cycle.links[0].node];
    Group group = {CAUSE_CYCLE, first, first, .steps = allocated(calloc(cycle.length, sizeof(PathStep)))};
    uint64_t signature = 0, previous = 0;
    for (const Link *link = cycle.links; link < cycle.links + cycle.length; link++) {
        const Node *node = &nodes[link->node];
        if (node->kind != NODE_MEMORY) {
            PathStep step = step_for(sorting->components.graph, node, link->edge);
            uint64_t current = hash_word(node_signature(sorting, node), step.by_association ? 1 : step.offset);
            if (group.step_count && current == previous) {
                group.steps[group.step_count - 1].repeat++;
            } else {
                group.steps[group.step_count++] = step;
                signature = hash_word(signature, current);
            }
            previous = current;
            if (node->period > group.newest->period) group.newest = node;
        }
        if (link->edge.hold != HOLD_STRONG) group.steps[group.step_count - 1].is_certain = false;
    }
    Group *found = group_for(sorting, hash_word(signature, group.newest->period), group);
    if (found->steps != group.steps) free(group.steps);
    return found;
}

// A path reads best from the program's own object that was allocated first, and alike cycles then start alike.
static uint64_t rank_as_start(const Node *node) {
    enum { OWN_OBJECT, OTHER_OBJECT, CELL } rank = CELL;
    if (node_is_object(node))
        rank = node->layout->origin == ORIGIN_PROGRAM && !node_is_block(node) ? OWN_OBJECT : OTHER_OBJECT;
    return (uint64_t)rank << 32 | node->allocated;
}

// Without stacks, the names make alike cycles start alike.
static bool starts_better(const Node *node, const Node *other) {
    if (rank_as_start(node) != rank_as_start(other)) return rank_as_start(node) < rank_as_start(other);
    return !node->allocated && node->layout != other->layout && strcmp(node_name(node), node_name(other)) < 0;
}

// Such a cycle is most likely a part's unretained pointer to its whole, as from a parser's handler to the parser.
static bool is_assumed_inside_library(const Node *nodes, Cycle cycle) {
    bool is_assumed = false;
    for (const Link *link = cycle.links; link < cycle.links + cycle.length; link++) {
        const Node *node = &nodes[link->node];
        if (node_is_block(node) || (node_is_object(node) && node->layout->origin == ORIGIN_PROGRAM)) return false;
        is_assumed |= link->edge.hold != HOLD_STRONG;
    }
    return is_assumed;
}

// Null if the component has leaked only because something else holds it.
static Group *own_cause(Sorting *sorting, const NodeIndex *members, size_t count, bool is_held) {
    const Node *nodes = sorting->components.graph->nodes;
    NodeIndex start = NO_NODE;
    for (size_t i = 0; i < count; i++)
        if (nodes[members[i]].kind != NODE_MEMORY &&
            (start == NO_NODE || starts_better(&nodes[members[i]], &nodes[start])))
            start = members[i];
    if (start == NO_NODE) return NULL;
    Cycle cycle = find_cycle(&sorting->components, start);
    if (cycle.length) {
        bool is_cause = !is_held || !is_assumed_inside_library(nodes, cycle);
        Group *group = is_cause ? group_for_cycle(sorting, cycle) : NULL;
        free(cycle.links);
        return group;
    }
    if (is_held) return NULL;
    if (nodes[start].is_explained && nodes[start].kind == NODE_OBJECT) return &sorting->drained;
    Cause cause = nodes[start].kind == NODE_DYING ? CAUSE_NO_SUPER_DEALLOC : CAUSE_UNRELEASED;
    return group_for(sorting, node_signature(sorting, &nodes[start]), (Group){cause, .example = &nodes[start]});
}

static void tally_held(Group *group, const char *name) {
    size_t i = 0;
    while (i < group->held_count && group->held[i].name != name) i++;
    if (i == group->held_count) {
        group->held = grow(group->held, group->held_count++, sizeof(Tally));
        group->held[i] = (Tally){name, 0};
    }
    group->held[i].count++;
}

static void note_holder(Sorting *sorting, NodeIndex node, Group *group) {
    if (!sorting->holders[node] || sorting->holders[node] == &sorting->drained) sorting->holders[node] = group;
}

static void sort_component(Sorting *sorting, const NodeIndex *members, size_t count) {
    const Graph *graph = sorting->components.graph;
    Group *holder = NULL;
    for (size_t i = 0; i < count && !holder; i++) holder = sorting->holders[members[i]];
    Group *own = own_cause(sorting, members, count, holder), *group = own ? own : holder;
    for (size_t i = 0; group && i < count; i++) {
        const Node *node = &graph->nodes[members[i]];
        for (const Edge *edge = graph->edges + node->first_edge; edge < graph->edges + node[1].first_edge; edge++)
            if (edge_is_cause(graph, *edge)) note_holder(sorting, edge->target, group);
        group->bytes += node->size + node->overhead;
        if (node->kind == NODE_MEMORY) continue;
        group->objects++;
        if (own)
            group->members++;
        else
            tally_held(group, node_name(node));
    }
}

static int compare(size_t a, size_t b) { return (a > b) - (a < b); }

static int larger_group_first(const void *left, const void *right) {
    const Group *a = *(Group *const *)left, *b = *(Group *const *)right;
    return a->objects != b->objects ? compare(b->objects, a->objects)
                                    : compare(a->example->allocated, b->example->allocated);
}

static int larger_tally_first(const void *left, const void *right) {
    const Tally *a = left, *b = right;
    return a->count != b->count ? compare(b->count, a->count) : strcmp(a->name, b->name);
}

Groups group_leaks(const Graph *graph, SiteOfStack *site_of) {
    Sorting sorting = {components_find(graph), site_of, .holders = (Group **)graph_per_node(graph, sizeof(Group *))};
    const NodeIndex *order = sorting.components.order, *component = sorting.components.component;
    for (NodeIndex start = 0, end = 0; start < sorting.components.count; start = end) {
        while (end < sorting.components.count && component[order[end]] == component[order[start]]) end++;
        sort_component(&sorting, order + start, end - start);
    }
    free((void *)sorting.holders);

    Groups groups = sorting.groups;
    if (groups.count) qsort((void *)groups.items, groups.count, sizeof(Group *), larger_group_first);
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i]->held)
            qsort(groups.items[i]->held, groups.items[i]->held_count, sizeof(Tally), larger_tally_first);
    return groups;
}

json_t *group_json(const Group *group, const StepDetails *details) {
    enum { MOST_STEPS = 12 };
    static const char *const causes[] = {"cycle", "missing-super-dealloc", "unreleased"};
    json_t *held = json_array();
    for (size_t i = 0; i < group->held_count; i++) {
        const Tally *tally = &group->held[i];
        json_array_append_new(held,
                              json_pack("{so sI}", "class", json_text(tally->name), "count", (json_int_t)tally->count));
    }
    json_t *json = json_pack("{ss so sI sI sI sI so}", "cause", causes[group->cause], "class",
                             json_text(node_name(group->example)), "instances", (json_int_t)group->instances, "members",
                             (json_int_t)group->members, "objects", (json_int_t)group->objects, "bytes",
                             (json_int_t)group->bytes, "held", held);
    if (group->cause == CAUSE_CYCLE)
        json_object_update_new(json, steps_json(group->steps, group->step_count, MOST_STEPS, group->example, details));
    return json;
}
