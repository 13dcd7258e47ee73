// Gives a tool the last word, however the process ends.
#pragma once
#include "inspector/report/frames.h"

typedef struct {
    int signal;      // 0 for an exit
    uintptr_t fault; // the address that could not be accessed, or 0
    Stack stack;     // where the signal arrived, or where exit was called
    // What the ending thread still holds: its registers, and its stack from `stack_pointer` up.
    const void *registers;
    size_t registers_size;
    uintptr_t stack_pointer;
} Ending;

// Has `finish` called once: after every exit handler and destructor, at _exit, or at a signal that would end the
// process. It runs as the action of `conclude` does, and then the process ends as it would have.
void ending_watch(void (*finish)(const Ending *ending));

// Runs the action under the lock, on the large stack and off the program's heap. The caller must then end the process.
// Of several threads that try this, one goes on.
void conclude(void (*action)(void *context), void *context);

// Within such an action: gives up on `risky`, and returns false, if it faults or waits for longer than it said it may.
bool attempt(void (*risky)(void *context), void *context);
// 0 lifts the limit.
void attempt_limit_wait(unsigned seconds);

// Null for an exit.
json_t *signal_json(const Ending *ending);
// Says nothing for null.
void say_signal(const json_t *signal);
