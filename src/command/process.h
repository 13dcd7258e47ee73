// Runs other programs, one at a time, so that they behave as if the user had started them.
#pragma once

#include <stddef.h>

typedef struct {
    // The program, which is looked up on the PATH unless it has a slash, and its arguments. A null ends the list.
    const char *const *arguments;
    // Null, or a null-terminated list of NAME=VALUE to add to the environment.
    const char *const *environment;
    // If set, these receive what the program wrote to standard output or error, which then does not reach ours. The
    // caller frees the text.
    char **output, **errors;
} Process;

// Waits for the process, forwarding to it the signals that are sent to the command, and returns its wait status.
// Returns -1 with errno set if it could not be started.
int process_run(const Process *process);

// Ends the command as a process with this wait status ended: with the same exit status, or by the same signal.
_Noreturn void exit_like(int wait_status);
