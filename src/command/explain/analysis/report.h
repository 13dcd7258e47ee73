// Writes source files with their calls, as text or as JSON.
#pragma once

#include "calls.h"

#include <stdio.h>

typedef struct {
    const Source *source;
    const Call *calls;
    const char *abi;
    const char *optimisation; // The flag, or null if the code is not optimised.
} Report;

void report_text(const Report *reports, size_t count, FILE *stream, bool colour);
void report_json(const Report *reports, size_t count, FILE *stream);
