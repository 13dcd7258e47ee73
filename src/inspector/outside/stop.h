// Stops all the threads of another process, unseen by it and by its parent.
//
// No signal is sent. The threads are held in ptrace's own stops, which end when the tracer does, so the process goes on
// however this one ends.
#pragma once
#include "inspector/outside/target.h"

typedef struct {
    TargetThread *threads;
    int *signals; // by thread: one that was about to be delivered, or 0
    size_t count;
} StoppedThreads;

// The IDs of a process's threads, followed by 0. There are none if it has ended.
pid_t *list_threads(pid_t process);

// False if the thread is gone, or is a main thread that has ended before the others.
bool thread_is_alive(pid_t id);

// For an error from ptrace, or from the files that need the same permission.
_Noreturn void fail_to_trace(pid_t process, int error);

StoppedThreads stop_threads(pid_t process);
void resume_threads(const StoppedThreads *stopped);
