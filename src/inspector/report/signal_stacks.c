#include "inspector/report/signal_stacks.h"

#include "inspector/base/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { STACK_SIZE = 256 << 10 };

static bool is_providing;
static pthread_key_t stack_key;

static void give_stack(void) {
    stack_t existing;
    if (sigaltstack(NULL, &existing) != 0 || !(existing.ss_flags & SS_DISABLE)) return;
    void *stack = reserve(STACK_SIZE);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = STACK_SIZE}, NULL);
    pthread_setspecific(stack_key, stack);
}

static void take_stack_back(void *stack) {
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == stack)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(stack, STACK_SIZE);
}

void signal_stacks_provide(void) {
    if (pthread_key_create(&stack_key, take_stack_back) != 0) fail("cannot create a key for threads");
    is_providing = true;
    give_stack();
}

typedef struct {
    void *(*function)(void *argument);
    void *argument;
} Start;

static void *start_with_stack(void *allocation) {
    give_stack();
    Start start = *(Start *)allocation;
    free(allocation);
    return start.function(start.argument);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
HF_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                             void *argument) {
    // Looked up once, because dlsym waits while another thread is in dlopen, whose constructors may wait for this one.
    typedef __typeof__(pthread_create) Create;
    static Create *_Atomic create;
    if (!create) create = (Create *)dlsym(RTLD_NEXT, "pthread_create");
    if (!is_providing) return create(thread, attributes, function, argument);
    Start *start = malloc(sizeof *start);
    if (!start) return EAGAIN;
    *start = (Start){function, argument};
    int error = create(thread, attributes, start_with_stack, start);
    if (error) free(start);
    return error;
}
