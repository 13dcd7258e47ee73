// One run of a program with the inspector preloaded.
#pragma once

#include "program.h"

#include <jansson.h>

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
