#include "base/futex.h"
#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// From futex(2); musl ships no <linux/futex.h>.
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };

// Returns the negated error number on failure.
static long futex(const void *word, int operation, uint32_t value, const struct timespec *timeout) {
    int saved_errno = errno;
    long result = syscall(SYS_futex, word, operation, value, timeout);
    if (result < 0) result = -errno;
    errno = saved_errno;
    return result;
}

void hf_futex_wait(const void *word, uint32_t expected) { futex(word, FUTEX_WAIT_PRIVATE, expected, NULL); }

bool hf_futex_wait_for(const void *word, uint32_t expected, long milliseconds) {
    struct timespec timeout = {.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000 * 1000};
    return futex(word, FUTEX_WAIT_PRIVATE, expected, &timeout) != -ETIMEDOUT;
}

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

// A thread that has slept cannot know whether others still do, so it takes the mutex as awaited.
static bool take_or_mark_awaited(HfMutex *mutex) {
    return atomic_exchange_explicit(mutex, HF_MUTEX_AWAITED, memory_order_acquire) == HF_MUTEX_FREE;
}

void hf_mutex_lock(HfMutex *mutex) {
    unsigned round = 0;
    do {
        if (hf_load_relaxed(mutex) == HF_MUTEX_FREE && hf_mutex_try_lock(mutex)) return;
    } while (hf_back_off(&round));
    while (!take_or_mark_awaited(mutex)) hf_futex_wait(mutex, HF_MUTEX_AWAITED);
}

bool hf_mutex_lock_within(HfMutex *mutex, long milliseconds) {
    if (hf_mutex_try_lock(mutex)) return true;
    while (!take_or_mark_awaited(mutex))
        if (!hf_futex_wait_for(mutex, HF_MUTEX_AWAITED, milliseconds)) return false;
    return true;
}
