// What the command line and the project's settings file ask for.
#pragma once

#include "compiler.h"

// Read from the working folder. Its lines hold arguments, as a shell would split them.
#define SETTINGS_FILE "holdfast-test.conf"

typedef struct {
    Words paths;               // the files and folders to build
    const char *executable;    // set instead if the tests are built already
    Words excluded;            // patterns of paths
    Words flagged, file_flags; // more such patterns, and for each a flag for the sources that match it
    const char *prefix_header;
    const char *build_folder;
    BuildOptions build;
    Words flags; // for clang

    Words filters, skips; // patterns of tests
    bool lists;
    size_t jobs;
    double time_limit; // in seconds; 0 for none
    const char *tool;  // as in inspector/protocol.h
    const char *junit;
} TestOptions;

TestOptions test_options_parse(int argc, char **argv);

// How many processes can run at once.
size_t core_count(void);
