// Recognises the errors of a program that needs more of Foundation than the built-in base classes offer.
#pragma once

#include <stdbool.h>

typedef struct {
    char *missing;      // The first name that the errors showed to be missing, or null.
    bool awaits_source; // The last error named nothing, but the source line that clang quotes next may.
} Hint;

// Reads one line of clang's or the linker's messages. `context` is a Hint that started out as {0}.
void hint_read_line(const char *line, void *context);

// Suggests --gnustep if something was missing.
void hint_print(const Hint *hint);
