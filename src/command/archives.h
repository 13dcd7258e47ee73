// The options with which Apple's linker takes members of static archives that no symbol refers to.
#pragma once

#include "job.h"

// Adds the arguments to the command, with the effect of these options spelled out for a GNU linker:
//
//   -ObjC             every member that defines a class or a category
//   -all_load         every member
//   -force_load FILE  every member of that archive
void add_arguments_loading_archives(Words *command, const Words *arguments, const Job *job);
