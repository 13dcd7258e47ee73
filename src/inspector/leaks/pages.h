// The anonymous memory that the program maps for itself, as for an allocator or coroutines of its own. It may hold
// pointers, and nothing says which parts are in use, so all of it counts as a root.
#pragma once
#include "inspector/base/borrowed.h"

// Visits each run of such pages that has been touched. The other threads must have stopped.
void each_mapped_run(void (*visit)(uintptr_t start, uintptr_t end, void *context), void *context);
