// The flags and libraries that an executable or a shared library is linked with.
#pragma once

#include "job.h"
#include "options.h"

// They follow the user's arguments.
void add_link_flags(Words *command, const BuildOptions *options, const Job *job);
