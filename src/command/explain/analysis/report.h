// Writes a source file with its calls, as text or as JSON.
#pragma once

#include "calls.h"

#include <stdio.h>

typedef struct {
    const Source *source;
    const Call *calls;
    const char *abi;
    const char *optimisation; // The flag, or null if the code is not optimised.
} Report;

void report_text(const Report *report, FILE *stream, bool colour);
void report_json(const Report *report, FILE *stream);
