// One run of the compiler, and whether it is needed.
//
// Beside its product, a step leaves a stamp with the fingerprint of all that went into it: the command, the programs
// and files that the command names, and the headers that were read. The step is needed when that has changed.
#pragma once

#include "compiler.h"

#include <sys/types.h>

typedef struct {
    const BuildOptions *options;
    Words arguments; // all but those that name the outputs
    const char *product;
    const char *source; // null for the link
    pid_t process;      // while it runs
} Step;

bool step_is_needed(const Step *step);

// The compiler's messages are held back, so that those of two steps do not mix.
void step_start(Step *step);

// Shows the messages. Returns whether the step succeeded.
bool step_finish(const Step *step, int wait_status);
