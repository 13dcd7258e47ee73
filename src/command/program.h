// The user's program, given as `[OPTION...] FILE... [-- ARGUMENT...]`: what `run` and the checking tools share.
//
//     Program program = program_parse(argc, argv);
//     bool json = words_take_flag(&program.words, "--json");
//     program_build(&program, (const char *const[]){"-g", NULL});
//     exit_like(program_run(&program, (const char *const[]){"NAME=value", NULL}));
#pragma once

#include "compiler.h"

typedef struct {
    const char *subcommand;
    BuildOptions options;
    Words words;      // What precedes `--`. A subcommand takes its own options from here, and clang gets the rest.
    Words arguments;  // What follows `--`.
    const char *path; // The executable, after program_build.
} Program;

// argv[0] is the subcommand's name.
Program program_parse(int argc, char **argv);

// Builds the files into a temporary executable, or takes a lone executable as it is. `flags` is null or a
// null-terminated list for clang, which the user's flags can override. If the build fails, the command ends.
void program_build(Program *program, const char *const *flags);

// Runs the program to its end and returns its wait status. `environment` is null or a null-terminated list of
// NAME=VALUE to add.
int program_run(const Program *program, const char *const *environment);
