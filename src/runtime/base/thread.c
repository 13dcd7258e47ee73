#include "base/thread.h"
#include "base/error.h"
#include <pthread.h>

HF_THREAD_LOCAL HfThreadId hf_own_thread_id;
static _Atomic HfThreadId last_id;
static HfThreadId last_id_at_fork, survivor;

HfThreadId hf_thread_assign_id(void) {
    return hf_own_thread_id = atomic_fetch_add_explicit(&last_id, 1, memory_order_relaxed) + 1;
}

bool hf_thread_lost_in_fork(HfThreadId thread) { return thread <= last_id_at_fork && thread != survivor; }

void hf_thread_survived_fork(void) {
    survivor = hf_thread_id();
    last_id_at_fork = hf_load_relaxed(&last_id);
}

static pthread_key_t exit_key;

// A step is the same function for every thread, so a thread keeps only a bit for each one that it needs.
static void (*_Atomic step_functions[HF_EXIT_STEP_COUNT])(void);
static HF_THREAD_LOCAL struct {
    uint8_t wanted_steps;
    bool armed, exiting;
} clean_ups;

static void run_clean_ups(void *unused) {
    (void)unused;
    clean_ups.armed = false;
    for (size_t step = 0; step < HF_EXIT_STEP_COUNT; step++) {
        if (!(clean_ups.wanted_steps & 1 << step)) continue;
        clean_ups.wanted_steps &= (uint8_t)~(1 << step);
        hf_load_relaxed (&step_functions[step])();
    }
    clean_ups.exiting = true;
}

void hf_thread_on_exit(HfExitStep step, void (*clean_up)(void)) {
    if (!hf_load_relaxed(&step_functions[step])) hf_store_relaxed(&step_functions[step], clean_up);
    clean_ups.wanted_steps |= (uint8_t)(1 << step);
    if (clean_ups.armed) return;
    if (pthread_setspecific(exit_key, &clean_ups)) hf_fatal("out of memory for a thread's state");
    clean_ups.armed = true;
}

bool hf_thread_is_exiting(void) { return clean_ups.exiting; }

void hf_threads_start(void) {
    if (pthread_key_create(&exit_key, run_clean_ups)) hf_fatal("the process has used up its thread-specific data keys");
}
