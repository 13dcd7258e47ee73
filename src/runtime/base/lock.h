// Every lock that threads share, in the one order in which they may be taken.
//
// No user code runs under any of them. That keeps them out of programs' deadlocks, and lets fork take them all.
#pragma once
#include "base/checkers.h"
#include "base/error.h"

enum { HF_STRIPE_COUNT = 64, HF_SIZE_CLASS_COUNT = 32 };

// NOLINTNEXTLINE(cert-int09-c): the explicit values leave room for the arrays of locks
enum {
    HF_LOCK_CLASSES,     // all class and protocol metadata, method caches, the state of +initialize
    HF_LOCK_NAMES,       // additions to the tables of names, typed selectors
    HF_LOCK_TRAMPOLINES, // the pages behind imp_implementationWithBlock
    HF_LOCK_POOLS,       // the list of threads' pools, which only an observed process keeps
    HF_LOCK_STRIPES,     // chosen by address: atomic properties, associations, claims, the records of foreign objects
    HF_LOCK_RECORDS = HF_LOCK_STRIPES + HF_STRIPE_COUNT,        // the shared stock of side records
    HF_LOCK_SIZE_CLASSES,                                       // the slabs of one size class
    HF_LOCK_SLABS = HF_LOCK_SIZE_CLASSES + HF_SIZE_CLASS_COUNT, // empty slabs, and objects that start a page
    HF_LOCK_ARENA,                                              // permanent memory
    HF_LOCK_COUNT
};

typedef struct {
    _Alignas(HF_CACHE_LINE) _Atomic uint32_t state; // 0 free, 1 held, 2 held and perhaps waited for
    _Atomic uint32_t signals;                       // what hf_lock_wait sleeps on
    uint32_t sleepers;                              // threads in hf_lock_wait
    void *guarded;                                  // for the lock's user: a word in the same cache line
} HfLock;

HF_HIDDEN extern HfLock hf_locks[HF_LOCK_COUNT];

// Makes fork wait until no lock is held. `in_child` runs in the new process, before the locks are free again.
void hf_locks_prepare_for_fork(void (*in_child)(void));
void hf_with_all_locks(void (*action)(void));

// Sleeps until woken, unless `*word` differs from `expected`. It may also return for no reason.
void hf_futex_wait(const void *word, uint32_t expected);
// Returns whether any thread was asleep.
bool hf_futex_wake(const void *word, int threads);

// Waits a moment, twice as long at each call, so that the thread which has a cache line gets some work done before it
// loses it. `*round` starts at 0. Returns false once the waits add up to more than going to sleep would cost.
bool hf_back_off(unsigned *round);

HF_COLD void hf_lock_contended(HfLock *lock);
HF_COLD void hf_lock_announce(const HfLock *lock, bool taking);
void hf_lock_check_order(const HfLock *lock, bool taking);
// These two are meaningful in checked builds only.
bool hf_lock_is_held(const HfLock *lock);
bool hf_no_lock_is_held(void);

HF_INLINE void hf_lock(HfLock *lock) {
    if (HF_CHECKED) hf_lock_check_order(lock, true);
    uint32_t expected = 0;
    if (hf_unlikely(!atomic_compare_exchange_strong_explicit(&lock->state, &expected, 1, memory_order_acquire,
                                                             memory_order_relaxed)))
        hf_lock_contended(lock);
    if (hf_must_announce()) hf_lock_announce(lock, true);
}

// Never waits, so it is safe against the order, and in a signal handler.
bool hf_try_lock(HfLock *lock);

HF_INLINE void hf_unlock(HfLock *lock) {
    if (HF_CHECKED) hf_lock_check_order(lock, false);
    if (hf_must_announce()) hf_lock_announce(lock, false);
    if (hf_unlikely(atomic_exchange_explicit(&lock->state, 0, memory_order_release) == 2))
        hf_futex_wake(&lock->state, 1);
}

// Each lock is also a condition variable. Both calls need the lock held; a wait may end for no reason.
void hf_lock_wait(HfLock *lock);
void hf_lock_signal(HfLock *lock);

HF_INLINE void hf_unlock_at_exit(HfLock *const *lock) { hf_unlock(*lock); }

// Holds a lock until the end of the scope.
#define HF_HOLD(lock)                                                                                                  \
    HfLock *const held_lock HF_ON_EXIT(hf_unlock_at_exit) = (lock);                                                    \
    hf_lock(held_lock)

HF_INLINE size_t hf_stripe_of(const void *address) {
    return ((uintptr_t)address * 0x9E3779B97F4A7C15U) >> (64 - __builtin_ctz(HF_STRIPE_COUNT));
}

HF_INLINE HfLock *hf_stripe_lock(const void *address) { return &hf_locks[HF_LOCK_STRIPES + hf_stripe_of(address)]; }
