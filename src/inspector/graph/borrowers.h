// Objects of the platform that keep pointers to other objects in their own memory, and do not retain those.
#pragma once
#include "inspector/graph/graph.h"

// Marks those pointers as borrowed, so that no cycle is blamed on them.
void loosen_borrowers(Graph *graph);
