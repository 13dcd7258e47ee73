// One run of a program with the inspector preloaded.
#pragma once

#include "program.h"

#include <jansson.h>

// How many megabytes of dead objects `check` keeps.
enum { MEGABYTE = 1 << 20, DEFAULT_KEEP = 128 };

typedef struct {
    Program program;
    const char *format;      // as in inspector/protocol.h
    const char *output_path; // null for the standard stream that suits the format
    json_t *classes;
    size_t keep;

    int output;      // after session_prepare
    json_t *journal; // after session_run: an array of its entries
    int wait_status;
} Session;

// Takes the options that all three tools have. argv[0] is the tool's name.
Session session_parse(int argc, char **argv);

// Builds the program and opens the output.
void session_prepare(Session *session);

// Fails if the program turns out not to use Holdfast.
void session_run(Session *session);

// `holdfast test` runs its own processes, and shares these.

// Creates the journal, and returns the variables that preload the inspector. Takes over `changes`, an object with the
// format and any other settings that are not to have their defaults.
Words inspector_environment(const char *tool, const char *journal, json_t *changes);

// Returns an array of the entries.
json_t *read_journal(const char *path);

// Fails if a report would overwrite a source: when its file is left out, the option takes the one that follows.
void spare_sources(const char *output_path);
