// Thread identities, and the clean-up of the runtime's per-thread state.
#pragma once
#include "base/compiler.h"

// Never 0, and never used twice in a process or its forked children.
typedef uint64_t HfThreadId;

HF_HIDDEN extern HF_THREAD_LOCAL HfThreadId hf_own_thread_id;
HF_COLD HfThreadId hf_thread_assign_id(void);

HF_INLINE HfThreadId hf_thread_id(void) {
    return hf_likely(hf_own_thread_id) ? hf_own_thread_id : hf_thread_assign_id();
}

// True for a thread that fork did not copy into this process. What it held can be taken over.
bool hf_thread_lost_in_fork(HfThreadId thread);
void hf_thread_survived_fork(void);

// In this order, because each step can make work for the later ones.
typedef enum { HF_EXIT_POOL, HF_EXIT_RECORDS, HF_EXIT_HEAP, HF_EXIT_BIAS, HF_EXIT_STEP_COUNT } HfExitStep;

// Has `clean_up` called once as this thread ends. Other thread-exit destructors may use the runtime after that, so
// a module asks again whenever it rebuilds its state.
void hf_thread_on_exit(HfExitStep step, void (*clean_up)(void));

// True once this thread's clean-up has run. libc gives only a few more rounds, so nothing should be cached any more.
bool hf_thread_is_exiting(void);

void hf_threads_start(void);
