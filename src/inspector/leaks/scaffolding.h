// Keeps mocks and test cases out of the cycles that fail a test.
//
// A mock retains what it is given: the arguments of the messages that it records, and the values that it is to return.
// So it forms a cycle with any object that holds it and passes itself to it, though the code under test is correct. A
// mock is known by being an NSProxy that keeps NSInvocations.
//
// Xcode keeps every test case until the process ends, so tests freely hand `self` to the objects in their ivars. Only a
// test case's own block that captures it counts as a cycle.
#pragma once
#include "inspector/graph/graph.h"

// Marks the references of every leaked mock and test case as borrowed.
void disregard_scaffolding(Graph *graph);
