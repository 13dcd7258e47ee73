// An object that keeps a repeating timer or a dispatch source, and is kept by that in turn, never dies. Yet the run
// loop or libdispatch leads to both. So what those hold is taken to belong to the timer's or source's other owners, and
// the two show as a cycle once there are none.
//
// A timer that no object keeps is left to its run loop, since it was meant to run for good.
#pragma once
#include "inspector/graph/graph.h"

void disregard_schedulers(Graph *graph);
