// Every lock that threads share, in the one order in which they may be taken.
//
// No user code runs under any of them. That keeps them out of programs' deadlocks, and lets fork wait for them all.
#pragma once
#include "base/checkers.h"
#include "base/error.h"
#include "base/fork.h"
#include "base/futex.h"

enum { HF_STRIPE_COUNT = 64, HF_SHARD_COUNT = 8 };

// NOLINTNEXTLINE(cert-int09-c): the explicit values leave room for the arrays of locks
enum {
    HF_LOCK_CLASSES,     // all class and protocol metadata, method caches, the state of +initialize
    HF_LOCK_NAMES,       // additions to the tables of names, typed selectors
    HF_LOCK_TRAMPOLINES, // the pages behind imp_implementationWithBlock
    HF_LOCK_POOLS,       // the list of threads' pools, which only an observed process keeps
    HF_LOCK_STRIPES, // chosen by address: atomic properties, associations, hazards, the records of headerless objects
    HF_LOCK_RECORDS = HF_LOCK_STRIPES + HF_STRIPE_COUNT, // the shared stock of side records
    HF_LOCK_SHARDS,                                      // the slabs of one shard of the heap
    HF_LOCK_ARENA = HF_LOCK_SHARDS + HF_SHARD_COUNT,     // permanent memory
    HF_LOCK_COUNT
};

typedef struct {
    _Alignas(HF_CACHE_LINE) HfMutex mutex;
    _Atomic uint32_t signals; // what hf_lock_wait sleeps on
    uint32_t sleepers;        // threads in hf_lock_wait
    void *guarded;            // for the lock's user: a word in the same cache line
} HfLock;

HF_HIDDEN extern HfLock hf_locks[HF_LOCK_COUNT];

// How many of them this thread holds, and a flag; see base/fork.h.
HF_HIDDEN extern HF_THREAD_LOCAL uint16_t hf_locks_held;
enum { HF_INSIDE_FORK_GATE = 1 << 15 };

void hf_with_all_locks(void (*action)(void));

// For a lock that is contended, or that is wanted while a fork is pending. `taken` says whether its mutex is held.
HF_COLD void hf_lock_slowly(HfLock *lock, bool taken);
HF_COLD void hf_lock_announce(const HfLock *lock, bool taking);
void hf_lock_check_order(const HfLock *lock, bool taking);
// These two are meaningful in checked builds only.
bool hf_lock_is_held(const HfLock *lock);
bool hf_no_lock_is_held(void);

HF_INLINE void hf_lock(HfLock *lock) {
    if (HF_CHECKED) hf_lock_check_order(lock, true);
    // The mutex orders this load after the announcement of any fork whose handler has already passed this lock.
    bool taken = hf_mutex_try_lock(&lock->mutex);
    if (hf_unlikely(!taken || hf_load_relaxed(&hf_forks_pending))) hf_lock_slowly(lock, taken);
    hf_locks_held++;
    if (hf_must_announce()) hf_lock_announce(lock, true);
}

// Never waits, so it is safe against the order, and in a signal handler.
bool hf_try_lock(HfLock *lock);

HF_INLINE void hf_unlock(HfLock *lock) {
    if (HF_CHECKED) hf_lock_check_order(lock, false);
    if (hf_must_announce()) hf_lock_announce(lock, false);
    hf_mutex_unlock(&lock->mutex);
    if (hf_unlikely(--hf_locks_held == HF_INSIDE_FORK_GATE)) hf_fork_gate_leave();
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
