// Sorts leaked objects into groups that have one cause in the program's source.
#pragma once
#include "inspector/graph/steps.h"

typedef enum { CAUSE_CYCLE, CAUSE_NO_SUPER_DEALLOC, CAUSE_UNRELEASED } Cause;

typedef struct {
    const char *name;
    size_t count;
} Tally;

typedef struct {
    Cause cause;
    const Node *example;
    const Node *newest;    // of the example's cycle, by period; cycles of different periods are different groups
    size_t instances;      // how often the cause occurred
    size_t members;        // the objects that are part of the cause
    size_t objects, bytes; // those and everything that they keep alive
    PathStep *steps;       // the example's cycle
    size_t step_count;
    Tally *held; // by class, what the members keep alive
    size_t held_count;
} Group;

typedef struct {
    Group **items; // the largest first
    size_t count;
} Groups;

// Returns a number that is equal for the stacks of one line of source, whoever called that line.
typedef uint64_t SiteOfStack(uint32_t stack);

// `site_of` is null if the graph has no stacks.
Groups group_leaks(const Graph *graph, SiteOfStack *site_of);

// The members of a group's JSON that need only the graph.
json_t *group_json(const Group *group, const StepDetails *details);
