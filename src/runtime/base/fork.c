#include "base/fork.h"
#include "base/lock.h"
#include "base/thread.h"
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// The lock of glibc's list of streams. It is recursive, and fork resets it in the child.
extern void _IO_list_lock(void) __attribute__((weak, visibility("default")));
extern void _IO_list_unlock(void) __attribute__((weak, visibility("default")));

// Neither time is relied on for order. The first only chooses between waiting and the C library's lock. The second ends
// the wait for a lock whose holder cannot go on: it is suspended, or is the forking thread in a signal handler.
enum { GATE_PATIENCE_MS = 2, LOCK_PATIENCE_MS = 1000 };

_Atomic uint32_t hf_forks_pending;
static _Atomic bool out_of_patience;
static _Atomic pid_t parent;
static void (*child_action)(void);

// Lets one thread at a time inside the gate. Otherwise one could wait for the C library's lock after a call of malloc,
// while another had that lock and waited for the first one's runtime lock.
static HfMutex gate;

static HF_THREAD_LOCAL bool is_forking;

static bool is_inside_gate(void) { return hf_locks_held & HF_INSIDE_FORK_GATE; }

void hf_fork_allow(void) {
    if (is_inside_gate() && _IO_list_unlock) _IO_list_unlock();
}

void hf_fork_forbid(void) {
    if (is_inside_gate() && _IO_list_lock) _IO_list_lock();
}

static void wait_for_forks(void) {
    for (uint32_t pending; (pending = atomic_load(&hf_forks_pending)) && !atomic_load(&out_of_patience);)
        if (!hf_futex_wait_for(&hf_forks_pending, pending, GATE_PATIENCE_MS)) atomic_store(&out_of_patience, true);
}

void hf_fork_gate_enter(void) {
    hf_fork_notice_child();
    if (!is_forking) wait_for_forks();
    hf_mutex_lock(&gate);
    hf_locks_held |= HF_INSIDE_FORK_GATE;
    hf_fork_forbid();
}

void hf_fork_gate_leave(void) {
    hf_fork_allow();
    hf_locks_held = 0;
    hf_mutex_unlock(&gate);
}

// A critical section only ever takes later locks, so going through them in order catches up with every one.
static void prepare(void) {
    is_forking = true;
    atomic_store(&parent, getpid());
    atomic_store(&out_of_patience, false);
    atomic_fetch_add(&hf_forks_pending, 1);
    if (hf_locks_held) return;
    for (HfLock *lock = hf_locks; lock < hf_locks + HF_LOCK_COUNT; lock++)
        if (hf_mutex_lock_within(&lock->mutex, LOCK_PATIENCE_MS)) hf_mutex_unlock(&lock->mutex);
}

static void finish_in_parent(void) {
    is_forking = false;
    atomic_fetch_sub(&hf_forks_pending, 1);
    hf_futex_wake(&hf_forks_pending, INT_MAX);
}

// A lost thread may have taken a lock only to find the fork pending, so even a lock that guards nothing can be held.
static void finish_in_child(void) {
    if (!is_forking) return;
    is_forking = false;
    atomic_store(&hf_forks_pending, 0);
    atomic_store(&gate, 0);
    for (HfLock *lock = hf_locks; lock < hf_locks + HF_LOCK_COUNT; lock++) {
        atomic_store(&lock->mutex, 0);
        lock->sleepers = 0;
    }
    hf_thread_survived_fork();
    child_action();
}

void hf_fork_notice_child(void) {
    if (is_forking && getpid() != atomic_load(&parent)) finish_in_child();
}

void hf_fork_start(void (*in_child)(void)) {
    child_action = in_child;
    // An allocator registers its handlers at its first use. Ours must come later, so that it runs first, while the
    // critical sections that it waits for can still allocate.
    void *volatile first_use = malloc(1);
    free(first_use);
    if (pthread_atfork(prepare, finish_in_parent, finish_in_child)) hf_fatal("out of memory for the fork handlers");
}
