#include "inspector/base/exclusive.h"

#include "inspector/base/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <ucontext.h>

enum { LARGE_STACK_SIZE = 8 << 20 };

HF_THREAD_LOCAL unsigned exclusive_depth;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int cancel_state, saved_errno;

// A program built with LeakSanitizer must not be blamed for what the inspector allocates.
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);

void exclusive_enter(void) {
    if (exclusive_depth++) return;
    pthread_mutex_lock(&lock);
    saved_errno = errno;
    if (__lsan_disable) __lsan_disable();
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
}

void exclusive_leave(void) {
    if (exclusive_depth == 1) {
        int state = cancel_state;
        if (__lsan_enable) __lsan_enable();
        errno = saved_errno;
        pthread_mutex_unlock(&lock);
        pthread_setcancelstate(state, NULL);
    }
    exclusive_depth--;
}

static struct {
    void *stack;
    void (*action)(void *context); // null while the stack is free
    void *context;
    ucontext_t caller, callee;
} large;

// libc's own, because AddressSanitizer's wrapper prints a warning.
static int (*swap_context)(ucontext_t *from, const ucontext_t *to);

static void run_action(void) { large.action(large.context); }

void on_large_stack(void (*action)(void *context), void *context) {
    if (large.action) {
        action(context);
        return;
    }
    if (!large.stack) large.stack = reserve(LARGE_STACK_SIZE);
    large.action = action;
    large.context = context;
    getcontext(&large.callee);
    large.callee.uc_stack = (stack_t){.ss_sp = large.stack, .ss_size = LARGE_STACK_SIZE};
    large.callee.uc_link = &large.caller;
    sigfillset(&large.callee.uc_sigmask);
    makecontext(&large.callee, run_action, 0);
    swap_context(&large.caller, &large.callee);
    large.action = NULL;
}

void exclusive_start(void) {
    swap_context = (int (*)(ucontext_t *, const ucontext_t *))dlsym(RTLD_NEXT, "swapcontext");
    if (pthread_atfork(exclusive_enter, exclusive_leave, exclusive_leave) != 0) fail("out of memory");
}
