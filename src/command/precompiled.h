// Makes a small program quick to build, by keeping Foundation's headers precompiled in the user's cache.
#pragma once

#include "options.h"

// As `compile`, and with the same result and errors.
void compile_with_cached_headers(const BuildOptions *options, const Words *arguments, const char *const *environment);
