// The options that say what to build against, which every subcommand takes.
#pragma once

#include "common/support.h"

typedef enum { ABI_GNUSTEP, ABI_APPLE } Abi;

// Where NSObject and its subclasses come from.
typedef enum { BASE_PLATFORM, BASE_SMALL, BASE_NONE } Base;

typedef struct {
    Abi abi;
    Base base;
    bool names_base;               // An option chose it.
    const char *small_base_reason; // Why the base is BASE_SMALL, as a clause for hints.
    bool static_runtime;
    bool static_cxx_library; // clang ignores -static-libstdc++ unless it runs as clang++.
    bool links_xctest;
    bool omits_plugin;
} BuildOptions;

// Removes our options from the arguments, and the libraries that ours replace. What is left is meant for clang.
BuildOptions build_options_take(Words *arguments);

// Ends the command unless the installation holds the whole platform. `user` is what needs it.
void require_platform(const char *user);
