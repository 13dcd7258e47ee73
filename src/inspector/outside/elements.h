// The elements of GNUstep Base's arrays, dictionaries and sets, for a target whose malloc is not known. Its graph has
// no plain memory to lead from a collection to them.
#pragma once
#include "inspector/graph/graph.h"
#include "inspector/outside/memory.h"

void add_elements(Graph *graph, const Memory *memory, const Node *collection);
