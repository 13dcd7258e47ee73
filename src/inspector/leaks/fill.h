// Fills the heap's graph from inside the process, with what the shadow knows of each allocation.
#pragma once
#include "inspector/base/layout.h"
#include "inspector/base/shadow.h"
#include "inspector/graph/graph.h"
#include "inspector/leaks/roots.h"

// How many words of a block MARK_CAPTURES describes.
enum { DESCRIBED_CAPTURES = MARK_VALUE_BITS };

// A stack and a size in one mark's value.
typedef uint64_t Allocation;

HF_INLINE Allocation allocation(Stack stack, size_t size) { return (Allocation)size << STACK_BITS | stack; }
HF_INLINE Stack allocation_stack(Allocation packed) { return (Stack)(packed % (1 << STACK_BITS)); }
HF_INLINE size_t allocation_size(Allocation packed) { return packed >> STACK_BITS; }

// Builds the graph of a stopped process, and finds what is reachable.
Graph graph_of_this_process(const Roots *roots);
