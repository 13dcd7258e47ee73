// Sleeping on a word, and the plain mutex that is built on that. Nothing here changes errno or is a cancellation point.
#pragma once
#include "base/compiler.h"

// Sleeps until woken, unless `*word` differs from `expected`. It may also return for no reason.
void hf_futex_wait(const void *word, uint32_t expected);
// The same, but returns false once the time is up.
bool hf_futex_wait_for(const void *word, uint32_t expected, long milliseconds);
// Returns whether any thread was asleep.
bool hf_futex_wake(const void *word, int threads);

// Waits a moment, twice as long at each call, so that the thread which has a cache line gets some work done before it
// loses it. `*round` starts at 0. Returns false once the waits add up to more than going to sleep would cost.
bool hf_back_off(unsigned *round);

typedef _Atomic uint32_t HfMutex;

enum { HF_MUTEX_FREE, HF_MUTEX_HELD, HF_MUTEX_AWAITED };

HF_INLINE bool hf_mutex_try_lock(HfMutex *mutex) {
    uint32_t expected = HF_MUTEX_FREE;
    return atomic_compare_exchange_strong_explicit(mutex, &expected, HF_MUTEX_HELD, memory_order_acquire,
                                                   memory_order_relaxed);
}

void hf_mutex_lock(HfMutex *mutex);
// Gives up if nobody lets go of the mutex for that long.
bool hf_mutex_lock_within(HfMutex *mutex, long milliseconds);

HF_INLINE void hf_mutex_unlock(HfMutex *mutex) {
    if (hf_unlikely(atomic_exchange_explicit(mutex, HF_MUTEX_FREE, memory_order_release) == HF_MUTEX_AWAITED))
        hf_futex_wake(mutex, 1);
}
