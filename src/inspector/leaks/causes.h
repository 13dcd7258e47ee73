// Sorts leaked objects into groups that have one cause in the program's source.
#pragma once
#include "inspector/base/map.h"
#include "inspector/leaks/graph.h"

typedef enum { CAUSE_CYCLE, CAUSE_NO_SUPER_DEALLOC, CAUSE_UNRELEASED } Cause;

// An object of a cycle, and how it holds the next.
typedef struct {
    const Node *node;
    const char *ivar; // null for a collection's element, a capture, and the value of a __block variable
    size_t offset;
    bool by_association;
    bool is_certain; // that the reference is strong
    size_t repeat;   // how many objects in a row are alike in all this and in where they were allocated
} PathStep;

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

Groups group_leaks(const Graph *graph);

// The name of the class, "block", or "__block variable".
const char *node_name(const Node *node);

// Where it was allocated. For a block it is the literal, since a synthesised setter is what copies most of them.
const Frame *node_site(const Node *node);
