// Runs clang with Holdfast's flags and libraries.
#pragma once

#include "options.h"

// The words that `compile` runs. The caller frees the list.
Words compile_command(const BuildOptions *options, const Words *arguments);

// Returns only if clang succeeds; otherwise the command ends as clang did. `environment` is as for a Process.
void compile(const BuildOptions *options, const Words *arguments, const char *const *environment);

// The same, for a short cut that the caller can do without: if clang fails, nothing is shown and the result is false.
bool try_compile(const BuildOptions *options, const Words *arguments, const char *const *environment);

// What makes clang accept @import. `compile` adds them by itself when it meets one.
extern const char *const module_flags[];
