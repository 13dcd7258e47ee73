// Turns the way in which a worker ended, and what the inspector found in it, into failures.
#pragma once

#include "results.h"

#include <jansson.h>

typedef struct {
    int wait_status;
    bool was_dismissed;  // it had been told to exit
    double missed_limit; // in seconds, if it was stopped for taking too long; otherwise 0
    const json_t *findings;
} Death;

// Returns false if the worker ended as it should.
bool explain_death(const Death *death, Note *failure);

// Fails the record of each period that left a retain cycle.
void blame_cycles(const Death *death, Record *const *periods, size_t period_count);

// Why the heap could not be searched for cycles, or null.
const char *search_failure(const Death *death);
