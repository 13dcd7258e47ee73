// os_unfair_lock, OSSpinLock and OSQueueHead, all on one futex lock.
//
// A lock's word is 0 when it is free. Otherwise it holds its owner's number, and HAS_WAITERS if a thread may be asleep
// on it. A thread that has slept cannot know whether others still sleep, so it takes the lock with that bit set.
#include "misuse.h"

#include <libkern/OSAtomic.h>
#include <linux/futex.h>
#include <os/lock.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef _Atomic uint32_t LockWord;
enum { HAS_WAITERS = 1, OWNER_STEP = 2 };

// ThreadSanitizer does not see this library's atomic operations.
__attribute__((weak)) void __tsan_acquire(void *address);
__attribute__((weak)) void __tsan_release(void *address);

// Unlike the kernel's id of a thread, its number survives fork, so a child can unlock what its parent had locked.
static uint32_t thread_number(void) {
    static _Atomic uint32_t next;
    static _Thread_local __attribute__((tls_model("initial-exec"))) uint32_t number;
    while (number == 0) number = atomic_fetch_add_explicit(&next, OWNER_STEP, memory_order_relaxed);
    return number;
}

static bool is_held_by_caller(const LockWord *word) {
    uint32_t owner = atomic_load_explicit(word, memory_order_relaxed) & ~(uint32_t)HAS_WAITERS;
    return owner == thread_number();
}

static bool try_lock(LockWord *word, uint32_t flags) {
    uint32_t expected = 0;
    if (!atomic_compare_exchange_strong(word, &expected, thread_number() | flags)) return false;
    if (__tsan_acquire) __tsan_acquire((void *)word);
    return true;
}

static void wait_and_lock(LockWord *word) {
    while (!try_lock(word, HAS_WAITERS)) {
        uint32_t seen = atomic_load(word);
        if (seen == 0) continue;
        uint32_t marked = seen | HAS_WAITERS;
        if (seen != marked && !atomic_compare_exchange_strong(word, &seen, marked)) continue;
        syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, marked, NULL);
    }
}

static void unlock(LockWord *word) {
    if (__tsan_release) __tsan_release((void *)word);
    uint32_t held = atomic_exchange_explicit(word, 0, memory_order_release);
    if (held & HAS_WAITERS) syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1);
}

void os_unfair_lock_lock(os_unfair_lock_t lock) {
    LockWord *word = (LockWord *)lock;
    if (try_lock(word, 0)) return;
    if (is_held_by_caller(word))
        hf_misuse("os_unfair_lock %p is not recursive, and this thread already holds it", lock);
    wait_and_lock(word);
}

bool os_unfair_lock_trylock(os_unfair_lock_t lock) { return try_lock((LockWord *)lock, 0); }

void os_unfair_lock_unlock(os_unfair_lock_t lock) {
    LockWord *word = (LockWord *)lock;
    if (!is_held_by_caller(word)) hf_misuse("os_unfair_lock %p was unlocked by a thread that does not hold it", lock);
    unlock(word);
}

void os_unfair_lock_assert_owner(const os_unfair_lock *lock) {
    if (!is_held_by_caller((const LockWord *)lock)) hf_misuse("this thread does not hold os_unfair_lock %p", lock);
}

void os_unfair_lock_assert_not_owner(const os_unfair_lock *lock) {
    if (is_held_by_caller((const LockWord *)lock)) hf_misuse("this thread holds os_unfair_lock %p", lock);
}

void OSSpinLockLock(volatile OSSpinLock *lock) {
    if (!OSSpinLockTry(lock)) wait_and_lock((LockWord *)lock);
}

bool OSSpinLockTry(volatile OSSpinLock *lock) { return try_lock((LockWord *)lock, 0); }

void OSSpinLockUnlock(volatile OSSpinLock *lock) { unlock((LockWord *)lock); }

static void **link_of(void *element, size_t offset) { return (void **)((char *)element + offset); }

void OSAtomicEnqueue(OSQueueHead *queue, void *element, size_t offset) {
    OSSpinLockLock(&queue->opaque2);
    *link_of(element, offset) = queue->opaque1;
    queue->opaque1 = element;
    OSSpinLockUnlock(&queue->opaque2);
}

void *OSAtomicDequeue(OSQueueHead *queue, size_t offset) {
    OSSpinLockLock(&queue->opaque2);
    void *element = queue->opaque1;
    if (element) queue->opaque1 = *link_of(element, offset);
    OSSpinLockUnlock(&queue->opaque2);
    return element;
}
