// Ways to be sure that another thread has left the restartable sequence that it may be in, and that its stores can be
// seen. All are safe in a signal handler, and may change errno.
#pragma once
#include "base/compiler.h"
#include <time.h>

// False if the kernel has no such barrier. It is quick only while the process has one thread.
bool hf_barrier_register(void);

// Interrupts every CPU that is running a thread of this process. A sandbox that the program has entered since
// start-up may refuse this and the next one, which then return false.
bool hf_barrier_by_interrupt(void);

// Runs this thread on each CPU in turn, which preempts whatever was running there.
bool hf_barrier_by_migration(void);

// Whether the thread that has this CPU-time clock is off its CPU, or has ended. Stops the program if even the clock is
// refused, since nothing is left that could keep the counts right.
bool hf_thread_is_descheduled(clockid_t cpu_clock);
