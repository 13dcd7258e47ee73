// Runs clang with Holdfast's flags and libraries.
#pragma once

#include "common/support.h"

typedef enum { ABI_GNUSTEP, ABI_APPLE } Abi;

// Where NSObject and its subclasses come from.
typedef enum { BASE_BUILT_IN, BASE_GNUSTEP, BASE_NONE } Base;

typedef struct {
    Abi abi;
    Base base;
    bool static_runtime;
    bool omits_plugin;
    bool links_xctest;
} BuildOptions;

// Removes our options from the arguments, and the libraries that ours replace. What is left is meant for clang.
BuildOptions build_options_take(Words *arguments);

// The words that `compile` runs. The caller frees the list.
Words compile_command(const BuildOptions *options, const Words *arguments);

// Returns only if clang succeeds; otherwise the command ends as clang did. `environment` is as for a Process.
void compile(const BuildOptions *options, const Words *arguments, const char *const *environment);
