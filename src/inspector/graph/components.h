// Splits the leaked part of the heap into strongly connected components, and finds a cycle in one.
#pragma once
#include "inspector/graph/graph.h"

typedef struct {
    const Graph *graph;
    // The leaked objects and the memory that they lead to. The nodes of a component are adjacent, and no component
    // refers to an earlier one.
    NodeIndex *order;
    NodeIndex count;
    NodeIndex *component; // by node: a number that the nodes of one component share
    size_t *came_by;      // by node, for find_cycle
    NodeIndex *came_from, *queue;
} Components;

Components components_find(const Graph *graph);

// Whether an edge can be why its target has leaked.
bool edge_is_cause(const Graph *graph, Edge edge);

typedef struct {
    NodeIndex node;
    Edge edge; // to the next link's node, or back to the first
} Link;

typedef struct {
    Link *links;
    size_t length; // 0 if there is no cycle
} Cycle;

// A shortest cycle through the node; of strong references alone, if there is such a one.
Cycle find_cycle(Components *components, NodeIndex start);
