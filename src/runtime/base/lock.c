#include "base/lock.h"
#include <limits.h>

HfLock hf_locks[HF_LOCK_COUNT];
HF_THREAD_LOCAL uint16_t hf_locks_held;

void hf_lock_slowly(HfLock *lock, bool taken) {
    if (!taken) {
        hf_fork_notice_child();
        hf_mutex_lock(&lock->mutex);
    }
    if (hf_locks_held || !hf_load_relaxed(&hf_forks_pending)) return;
    hf_mutex_unlock(&lock->mutex);
    hf_fork_gate_enter();
    hf_mutex_lock(&lock->mutex);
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
    // A signal handler must not be the one to leave the gate, which the code that it interrupted has just entered.
    if (hf_locks_held & HF_INSIDE_FORK_GATE || !hf_mutex_try_lock(&lock->mutex)) return false;
    if (hf_load_relaxed(&hf_forks_pending)) {
        hf_mutex_unlock(&lock->mutex);
        return false;
    }
    hf_locks_held++;
    if (HF_CHECKED) held[lock - hf_locks] = true;
    if (hf_must_announce()) hf_lock_announce(lock, true);
    return true;
}

void hf_with_all_locks(void (*action)(void)) {
    for (size_t index = 0; index < HF_LOCK_COUNT; index++) hf_lock(&hf_locks[index]);
    action();
    for (size_t index = HF_LOCK_COUNT; index-- > 0;) hf_unlock(&hf_locks[index]);
}
