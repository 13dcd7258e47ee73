// Fills the heap's graph from outside the program.
#pragma once
#include "inspector/graph/graph.h"
#include "inspector/outside/classes.h"

typedef struct {
    const Target *target;
    Classes classes;
    Graph graph;
    size_t damaged;    // as in Allocations
    bool knows_malloc; // without that, the graph has no plain memory
} TargetHeap;

// `progress` is told of each stage as it begins, and how many nodes there are.
TargetHeap heap_of_target(const Target *target, void (*progress)(const char *stage, size_t nodes));
