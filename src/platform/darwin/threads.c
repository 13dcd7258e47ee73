// Darwin's extensions to POSIX threads.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "misuse.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

int pthread_main_np(void) { return gettid() == getpid(); }

int(pthread_threadid_np)(pthread_t thread, uint64_t *identifier) {
    // glibc has no call for this, but the kernel's ABI makes a thread's CPU clock the complement of its id, shifted
    // past three bits that say what kind of clock it is.
    clockid_t clock;
    int error = pthread_getcpuclockid(thread ? thread : pthread_self(), &clock);
    if (error) return error;
    *identifier = ~(uint32_t)clock >> 3;
    return 0;
}

mach_port_t pthread_mach_thread_np(pthread_t thread) {
    uint64_t identifier = MACH_PORT_NULL;
    pthread_threadid_np(thread, &identifier);
    return (mach_port_t)identifier;
}

// Unlike glibc's function, the system call cuts a long name short.
__attribute__((overloadable)) int pthread_setname_np(const char *name) { return prctl(PR_SET_NAME, name); }

typedef struct {
    void *lowest;
    size_t size;
} Stack;

static Stack stack_of(pthread_t thread) {
    pthread_attr_t attributes;
    int error = pthread_getattr_np(thread, &attributes);
    if (error) hf_misuse("cannot find the stack of a thread: %s", strerror(error));
    Stack stack;
    pthread_attr_getstack(&attributes, &stack.lowest, &stack.size);
    pthread_attr_destroy(&attributes);
    return stack;
}

void *pthread_get_stackaddr_np(pthread_t thread) {
    Stack stack = stack_of(thread);
    return (char *)stack.lowest + stack.size;
}

size_t pthread_get_stacksize_np(pthread_t thread) { return stack_of(thread).size; }

void pthread_yield_np(void) { sched_yield(); }

int pthread_cond_timedwait_relative_np(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *delay) {
    enum { NANOSECONDS = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += delay->tv_nsec;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    if (__builtin_add_overflow(until.tv_sec, delay->tv_sec, &until.tv_sec)) return pthread_cond_wait(condition, mutex);
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &until);
}
