// What reports and snapshots call the roots and blocks of a program that is seen from outside.
#pragma once
#include "common/json.h"
#include "inspector/graph/steps.h"
#include "inspector/outside/fill.h"

// `root` is an index into the graph's roots, or NO_ROOT. All threads' stacks have one name, as do their pools.
const char *root_name(TargetHeap *heap, uint32_t root);

// An object with "name", "kind" and "thread".
json_t *root_json(TargetHeap *heap, uint32_t root);

// As in "block in -[Cache add:]".
const char *block_name(const TargetHeap *heap, const Node *block);

// Adds "site" to steps: for a block, an object whose "function" is the above, and otherwise null.
StepDetails step_details(TargetHeap *heap);
