#include "base/lock.h"
#include "base/thread.h"
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

HfLock hf_locks[HF_LOCK_COUNT];

// From futex(2); musl ships no <linux/futex.h>.
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };

// A retain or a message must not change errno.
static long futex(const void *word, int operation, uint32_t value, const struct timespec *timeout) {
    int saved = errno;
    long result = syscall(SYS_futex, word, operation, value, timeout);
    errno = saved;
    return result;
}

void hf_futex_wait(const void *word, uint32_t expected) { futex(word, FUTEX_WAIT_PRIVATE, expected, NULL); }

bool hf_futex_wake(const void *word, int threads) {
    return futex(word, FUTEX_WAKE_PRIVATE, (uint32_t)threads, NULL) > 0;
}

enum { FIRST_PAUSES = 16, BACK_OFF_ROUNDS = 4 };

bool hf_back_off(unsigned *round) {
    if (*round == BACK_OFF_ROUNDS) return false;
    for (int pauses = FIRST_PAUSES << (*round)++; pauses; pauses--) {
#ifdef __x86_64__
        __builtin_ia32_pause();
#else
        __asm__ volatile("isb"); // `yield` takes no time on most cores
#endif
    }
    return true;
}

void hf_lock_contended(HfLock *lock) {
    for (unsigned round = 0; hf_back_off(&round);) {
        uint32_t state = hf_load_relaxed(&lock->state);
        if (state == 0 &&
            atomic_compare_exchange_weak_explicit(&lock->state, &state, 1, memory_order_acquire, memory_order_relaxed))
            return;
    }
    while (atomic_exchange_explicit(&lock->state, 2, memory_order_acquire) != 0) hf_futex_wait(&lock->state, 2);
}

// Programs may rely on the order that a stripe gives their properties and associations. What the other locks order is
// chance, and would hide a program's races.
void hf_lock_announce(const HfLock *lock, bool taking) {
    if (lock >= &hf_locks[HF_LOCK_STRIPES] && lock < &hf_locks[HF_LOCK_RECORDS]) hf_race_checker_order(lock, taking);
    hf_race_checker_ignore(taking);
}

void hf_lock_wait(HfLock *lock) {
    uint32_t signals = hf_load_relaxed(&lock->signals);
    lock->sleepers++;
    hf_unlock(lock);
    hf_futex_wait(&lock->signals, signals);
    hf_lock(lock);
    lock->sleepers--;
}

void hf_lock_signal(HfLock *lock) {
    hf_assert(hf_lock_is_held(lock));
    if (!lock->sleepers) return;
    hf_store_relaxed(&lock->signals, hf_load_relaxed(&lock->signals) + 1);
    hf_futex_wake(&lock->signals, INT_MAX);
}

static HF_THREAD_LOCAL bool held[HF_CHECKED ? HF_LOCK_COUNT : 1];

static bool holds_any_from(size_t first) {
    for (size_t index = first; index < HF_COUNT_OF(held); index++)
        if (held[index]) return true;
    return false;
}

bool hf_lock_is_held(const HfLock *lock) { return HF_CHECKED && held[lock - hf_locks]; }
bool hf_no_lock_is_held(void) { return !holds_any_from(0); }

void hf_lock_check_order(const HfLock *lock, bool taking) {
    size_t index = (size_t)(lock - hf_locks);
    if (taking && holds_any_from(index)) hf_fatal("lock %zu was taken against the order in base/lock.h", index);
    if (HF_CHECKED) held[index] = taking;
}

bool hf_try_lock(HfLock *lock) {
    uint32_t expected = 0;
    if (!atomic_compare_exchange_strong(&lock->state, &expected, 1)) return false;
    if (HF_CHECKED) held[lock - hf_locks] = true;
    if (hf_must_announce()) hf_lock_announce(lock, true);
    return true;
}

static void take_all(void) {
    for (size_t index = 0; index < HF_LOCK_COUNT; index++) hf_lock(&hf_locks[index]);
}

static void release_all(void) {
    for (size_t index = HF_LOCK_COUNT; index-- > 0;) hf_unlock(&hf_locks[index]);
}

void hf_with_all_locks(void (*action)(void)) {
    take_all();
    action();
    release_all();
}

static void (*child_action)(void);

static void release_all_in_child(void) {
    hf_thread_survived_fork();
    child_action();
    for (size_t index = 0; index < HF_LOCK_COUNT; index++) hf_locks[index].sleepers = 0;
    release_all();
}

void hf_locks_prepare_for_fork(void (*in_child)(void)) {
    child_action = in_child;
    if (pthread_atfork(take_all, release_all, release_all_in_child)) hf_fatal("out of memory for the fork handlers");
}
