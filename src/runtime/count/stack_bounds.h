// Where the stack that a thread was given ends.
//
// No call reports that reliably. A virtual machine puts guard pages inside the stack, and the main thread's stack ends
// wherever RLIMIT_STACK, RLIMIT_AS or another mapping stops it at the moment when it grows. So the kernel is asked to
// read each page shortly before a chain needs it.
#pragma once
#include "base/compiler.h"

typedef struct {
    uintptr_t low, high; // the stack lies within these; `low` is 0 if the kernel grows it
    uintptr_t usable;    // every page from here to `high` has been found readable
} HfStackBounds;

// The calling thread's, whichever stack it is on. On the main thread's own stack this is async-signal-safe.
HfStackBounds hf_stack_bounds(void);

bool hf_stack_holds(HfStackBounds *stack, uintptr_t address);

// How many bytes are left below an address that the stack holds, or `enough` if there are at least so many.
size_t hf_stack_room(HfStackBounds *stack, uintptr_t address, size_t enough);
