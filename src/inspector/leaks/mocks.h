// Keeps mock objects out of the cycles that fail a test.
//
// A mock retains what it is given: the arguments of the messages that it records, and the values that it is to return.
// So it forms a cycle with any object that holds it and passes itself to it, though the code under test is correct. A
// mock is known by being an NSProxy that keeps NSInvocations.
#pragma once
#include "inspector/leaks/graph.h"

// Marks the references of every leaked mock as borrowed.
void disregard_mocks(Graph *graph);
