// Keeping the runtime whole across fork, whatever other fork handlers the process has.
//
// Holding every lock from a prepare handler would deadlock with a host's handler that runs later and waits for a thread
// which needs one, and would keep that handler from sending messages. So the runtime holds nothing across the fork. Its
// handler announces the fork, and waits for the critical sections that have already begun. A thread that begins one
// after that meets a gate:
//
//  1. It waits for the fork to finish, which is what nearly always happens.
//  2. If that takes too long, some handler may be waiting for this very thread. So it goes on, and for the length of
//  its
//     critical section it holds a lock that the C library takes after the last handler, just before it forks.
//  3. It gives that lock up while it is in malloc or free, because an allocator's handler may have stopped those until
//     the fork is over. The child can then find an operation unfinished, so each structure must be valid at such calls.
//
// musl has no such lock, so there the second step is unprotected.
#pragma once
#include "base/compiler.h"

// How many threads are between the runtime's prepare handler and the end of their fork.
HF_HIDDEN extern _Atomic uint32_t hf_forks_pending;

// `in_child` runs once in the new process, on its only thread, before any use of a lock there.
void hf_fork_start(void (*in_child)(void));

// For a thread that holds no lock.
HF_COLD void hf_fork_gate_enter(void);
HF_COLD void hf_fork_gate_leave(void);

// These bracket a call of the allocator, and do nothing for a thread that is not inside the gate.
void hf_fork_allow(void);
void hf_fork_forbid(void);

// A host's child handler may run before the runtime's. So whatever is about to wait for another thread calls this
// first, which puts the new process in order if that is still to be done.
void hf_fork_notice_child(void);
