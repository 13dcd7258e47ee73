#include "inspector/leaks/causes.h"

#include "inspector/leaks/components.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Components components;
    Groups groups;
    Map by_signature, by_stack;
    Group drained;  // not reported: what only an abandoned pool keeps alive
    Group **blamed; // by node: the group of the first leak found to hold it
} Sorting;

const char *node_name(const Node *node) {
    return node->kind == MARK_CELL ? "__block variable" : layout_of(node_class(node))->name;
}

const Frame *node_site(const Node *node) {
    return node_is_block(node) ? frame_at(node_invoke(node)) : stack_site(node->allocated);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    while (text && *text) hash = hash_word(hash, (unsigned char)*text++);
    return hash_word(hash, 1);
}

// Equal for objects of one class from one line, whoever called that line.
static uint64_t node_signature(Sorting *sorting, const Node *node) {
    if (node_is_block(node)) return node_invoke(node);
    void **place = map_slot(&sorting->by_stack, node->allocated);
    if (!*place) {
        const Frame *site = stack_site(node->allocated);
        *place = (void *)(site && site->file ? hash_text((uint64_t)site->line, site->file) : (uintptr_t)site | 1);
    }
    return hash_word((uintptr_t)*place, (uintptr_t)node_name(node));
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

static PathStep step_for(const Node *node, Edge edge, const Node *target) {
    PathStep step = {node, .by_association = edge.word == BY_ASSOCIATION, .is_certain = true, .repeat = 1};
    if (step.by_association || !node_is_object(node)) return step;
    const Layout *layout = layout_of(node_class(node));
    // Which of a library's ivars leads into its storage would mean nothing to the reader.
    if (layout->is_collection ||
        (target->kind == MARK_MEMORY && image_origin((uintptr_t)node_class(node)) == ORIGIN_LIBRARY))
        return step;
    step.offset = edge.word * sizeof(void *);
    const Field *field = node_is_block(node) ? NULL : field_at(layout, step.offset);
    step.ivar = field ? field->name : NULL;
    return step;
}

// Plain memory does not show in a path, and cycles that differ only in the length of a run are one group.
static Group *group_for_cycle(Sorting *sorting, Cycle cycle) {
    const Node *nodes = sorting->components.graph->nodes;
    Group group = {CAUSE_CYCLE, &nodes[cycle.links[0].node],
                   .steps = allocated(calloc(cycle.length, sizeof(PathStep)))};
    uint64_t signature = 0, previous = 0;
    for (const Link *link = cycle.links; link < cycle.links + cycle.length; link++) {
        const Node *node = &nodes[link->node];
        if (node->kind != MARK_MEMORY) {
            PathStep step = step_for(node, link->edge, &nodes[link->edge.target]);
            uint64_t current = hash_word(node_signature(sorting, node), step.by_association ? 1 : step.offset);
            if (group.step_count && current == previous) {
                group.steps[group.step_count - 1].repeat++;
            } else {
                group.steps[group.step_count++] = step;
                signature = hash_word(signature, current);
            }
            previous = current;
            if (!group.newest || node->period > group.newest->period) group.newest = node;
        }
        if (link->edge.hold != HOLD_STRONG) group.steps[group.step_count - 1].is_certain = false;
    }
    return group_for(sorting, hash_word(signature, group.newest->period), group);
}

// A path reads best from the program's own object that was allocated first, and alike cycles then start alike.
static uint64_t rank_as_start(const Node *node) {
    bool is_own =
        node_is_object(node) && image_origin((uintptr_t)node_class(node)) == ORIGIN_PROGRAM && !node_is_block(node);
    return (uint64_t)(is_own ? 0 : node_is_object(node) ? 1 : 2) << 32 | node->allocated;
}

// Null if the component has leaked only because something else holds it.
static Group *own_cause(Sorting *sorting, const NodeIndex *members, size_t count, bool is_held) {
    const Node *nodes = sorting->components.graph->nodes;
    NodeIndex start = NO_NODE;
    for (size_t i = 0; i < count; i++)
        if (nodes[members[i]].kind != MARK_MEMORY &&
            (start == NO_NODE || rank_as_start(&nodes[members[i]]) < rank_as_start(&nodes[start])))
            start = members[i];
    if (start == NO_NODE) return NULL;
    Cycle cycle = find_cycle(&sorting->components, start);
    if (cycle.length) return group_for_cycle(sorting, cycle);
    if (is_held) return NULL;
    if (nodes[start].is_explained && nodes[start].kind == MARK_OBJECT) return &sorting->drained;
    Cause cause = nodes[start].kind == MARK_DYING ? CAUSE_NO_SUPER_DEALLOC : CAUSE_UNRELEASED;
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

static void blame(Sorting *sorting, NodeIndex node, Group *group) {
    if (!sorting->blamed[node] || sorting->blamed[node] == &sorting->drained) sorting->blamed[node] = group;
}

static void sort_component(Sorting *sorting, const NodeIndex *members, size_t count) {
    const Graph *graph = sorting->components.graph;
    Group *holder = NULL;
    for (size_t i = 0; i < count && !holder; i++) holder = sorting->blamed[members[i]];
    Group *own = own_cause(sorting, members, count, holder), *group = own ? own : holder;
    for (size_t i = 0; group && i < count; i++) {
        const Node *node = &graph->nodes[members[i]];
        for (const Edge *edge = graph->edges + node->first_edge; edge < graph->edges + node[1].first_edge; edge++)
            if (edge_is_cause(graph, *edge)) blame(sorting, edge->target, group);
        group->bytes += node->size;
        if (node->kind == MARK_MEMORY) continue;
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

Groups group_leaks(const Graph *graph) {
    Sorting sorting = {components_find(graph),
                       .blamed = (Group **)allocated(calloc(graph->count + 1, sizeof(Group *)))};
    const NodeIndex *order = sorting.components.order, *component = sorting.components.component;
    for (NodeIndex start = 0, end = 0; start < sorting.components.count; start = end) {
        while (end < sorting.components.count && component[order[end]] == component[order[start]]) end++;
        sort_component(&sorting, order + start, end - start);
    }
    free((void *)sorting.blamed);

    Groups groups = sorting.groups;
    if (groups.count) qsort((void *)groups.items, groups.count, sizeof(Group *), larger_group_first);
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i]->held)
            qsort(groups.items[i]->held, groups.items[i]->held_count, sizeof(Tally), larger_tally_first);
    return groups;
}
