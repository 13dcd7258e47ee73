// What is known about the insides of GNUstep Base's classes, which are built without ARC.
#pragma once
#include "inspector/graph/graph.h"

// Corrects the holds of the edges from those classes' instances and from their memory, and marks collections' storage.
void apply_foundation_rules(Graph *graph);
