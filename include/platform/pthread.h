// Adds Darwin's extensions to POSIX threads.
#include_next <pthread.h>

#if !defined(HOLDFAST_PTHREAD_H) && defined(__USE_MISC)
#define HOLDFAST_PTHREAD_H
#include <mach/port.h>
#include <stdint.h>

// clang-format off
#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER {{__PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_RECURSIVE_NP)}}
#define PTHREAD_ERRORCHECK_MUTEX_INITIALIZER {{__PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_ERRORCHECK_NP)}}
// clang-format on

__BEGIN_DECLS
int pthread_main_np(void);
mach_port_t pthread_mach_thread_np(pthread_t thread);
/// Gives the kernel's id of a thread, or of the caller if `thread` is null.
int pthread_threadid_np(pthread_t thread, uint64_t *identifier);
// A pthread_t is a pointer on a Mac and an integer here, and callers pass NULL.
#define pthread_threadid_np(thread, identifier) pthread_threadid_np((pthread_t)(thread), identifier)

/// The address just above a thread's stack, and its size.
void *pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);

void pthread_yield_np(void);
int pthread_cond_timedwait_relative_np(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *delay);

#ifndef __USE_GNU
int pthread_getname_np(pthread_t thread, char *name, size_t size) __THROW;
int pthread_setname_np(pthread_t thread, const char *name) __THROW;
#endif
__END_DECLS

#ifdef __clang__
/// Names the calling thread. Linux keeps the first 15 bytes.
extern __attribute__((overloadable)) int pthread_setname_np(const char *name) __asm__("darwin_pthread_setname_np");
#endif

#endif
