// The inspector's one lock, and the stack that goes with it.
#pragma once
#include "inspector/base/borrowed.h"

// How many times this thread has entered. While it is not 0, the thread's events and allocations are the inspector's
// own, and are not recorded.
HF_HIDDEN extern HF_THREAD_LOCAL unsigned exclusive_depth;

// Calls nest, and errno is preserved. No code of the program may run in between.
void exclusive_enter(void);
void exclusive_leave(void);

// libdw needs more stack than a program's thread may have. This needs the lock, and holds back asynchronous signals.
void on_large_stack(void (*action)(void *context), void *context);

// Before the first use of the large stack, or fork.
void exclusive_start(void);
