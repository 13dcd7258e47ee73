// Measuring resident memory.
#pragma once
#import "harness.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// smaps_rollup walks the page tables, whereas the counters in /proc/self/status lag by many pages.
static inline double resident_bytes(void) {
    static const char label[] = "Anonymous:";
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    REQUIRE(file);
    char line[200];
    double kilobytes = 0;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0) kilobytes = strtod(line + strlen(label), NULL);
    fclose(file);
    return kilobytes * 1024;
}

// An array of null pointers, whose pages are resident already.
static inline void *resident_variables(long n) {
    void *volatile *variables = allocate(n, sizeof *variables);
    for (long i = 0; i < n; i++) variables[i] = NULL;
    return (void *)variables;
}
