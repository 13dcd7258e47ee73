// The program under inspection, at one instant: a copy of a running process, or a core file.
#pragma once
#include "inspector/outside/facts.h"
#include "inspector/outside/modules.h"

#include <sys/types.h>
#include <sys/user.h>

typedef struct {
    pid_t id;
    struct user_regs_struct registers;
    uintptr_t thread_pointer;
} TargetThread;

typedef struct {
    const char *label; // for messages: "process 123", or the core's path
    const char *program;
    pid_t id;
    double stopped_seconds; // 0 for a core
    Modules modules;
    Facts facts;
    Memory memory;
    TargetThread *threads;
    size_t thread_count;
} Target;

// Both fail with the reason if the program cannot be read or does not run on this Holdfast.
Target target_of_process(pid_t id);
Target target_of_core(const char *path);
