// What the target can reach without following a pointer.
#pragma once
#include "inspector/graph/graph.h"
#include "inspector/outside/target.h"

// `other_memory` is as in Allocations, and `records` is where the side records lie.
void add_target_roots(Graph *graph, const Target *target, const Ranges *other_memory, const Ranges *records);
