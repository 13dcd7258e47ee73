// A path through the graph in the program's terms, as in Parent._child -> NSArray -> block -> Parent.
#pragma once
#include "common/json.h"
#include "inspector/graph/graph.h"

// An object, and how it holds the next. Plain memory makes no step.
typedef struct {
    const Node *node;
    const char *ivar; // null for a collection's element, a capture, and the value of a __block variable
    size_t offset;
    bool by_association;
    bool is_certain; // that the reference is strong
    size_t repeat;   // how many objects in a row are alike in all this and in where they were allocated
} PathStep;

PathStep step_for(const Graph *graph, const Node *node, Edge edge);

// Returns a new string.
char *step_label(const PathStep *step);

// Adds to a step's JSON what only the filler of the graph knows. `previous` is null for the first step.
typedef struct {
    void (*add)(json_t *json, const PathStep *step, const PathStep *previous, void *context);
    void *context;
} StepDetails;

// Returns an object with "path", "length", "steps" and "omitted", which counts the objects beyond `most` steps.
json_t *steps_json(const PathStep *steps, size_t count, size_t most, const Node *last, const StepDetails *details);
