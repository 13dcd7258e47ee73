// Running blocks on other threads.
#pragma once
#include "check.h"
#include <pthread.h>

typedef void (^Task)(void);

CHECK_FUNCTION void *run_task(void *task) {
#if __has_feature(objc_arc)
    ((__bridge Task)task)();
#else
    ((Task)task)();
#endif
    return NULL;
}

// Runs the task on `count` new threads at once, and waits for them all.
CHECK_FUNCTION void on_threads(int count, Task task) {
    pthread_t threads[16];
    CHECK(count <= 16);
#if __has_feature(objc_arc)
    void *argument = (__bridge void *)task;
#else
    void *argument = (void *)task;
#endif
    for (int i = 0; i < count; i++) CHECK_EQUAL(pthread_create(&threads[i], NULL, run_task, argument), 0);
    for (int i = 0; i < count; i++) CHECK_EQUAL(pthread_join(threads[i], NULL), 0);
}
