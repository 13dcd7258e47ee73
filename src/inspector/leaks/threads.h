// Stops the process's other threads for good.
#pragma once
#include "inspector/base/borrowed.h"

#include <pthread.h>

typedef struct Thread {
    struct Thread *next;
    pid_t id;
    pthread_t self;
    const void *registers;
    size_t registers_size;
    uintptr_t stack_pointer;
} Thread;

// Returns them all once they have stopped, none of them inside one of the runtime's locks. It waits for as long as
// that takes.
Thread *stop_other_threads(void);
