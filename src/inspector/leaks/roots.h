// The memory that a program can reach without following a pointer: globals, its own mappings, and each thread's stack,
// registers and thread-local variables.
#pragma once
#include "inspector/report/ending.h"

typedef struct {
    uintptr_t start, end;
    bool is_stack; // or registers
} Root;

typedef struct {
    Root *items;
    size_t count;
    bool has_returned; // the ending thread has left the program's code, so its pools will never be drained
} Roots;

// Stops the other threads for good. This must run within `attempt`, which it gives up if they do not stop.
Roots stop_and_find_roots(const Ending *ending);
