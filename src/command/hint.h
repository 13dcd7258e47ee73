// Recognises errors that we know the cure for: chiefly, a need for more of Foundation than the built-in classes offer.
#pragma once

#include <stdbool.h>

typedef struct {
    char *missing;      // The first name that the errors showed to be missing, or null.
    bool awaits_source; // The last error named nothing, but the source line that clang quotes next may.
    bool needs_clang;   // The compiler refused an option that clang has had since version 14.
    const char *cure;   // For the first of the other known errors, or null.
} Hint;

// Reads one line of clang's or the linker's messages. `context` is a Hint that started out as {0}.
void hint_read_line(const char *line, void *context);

// Gives the cures. Only a program on the built-in base classes is told to use --gnustep.
void hint_print(const Hint *hint, bool has_built_in_base);
