// What a program and its twin share, so that both do the same work.
#pragma once
#include <stdio.h>
#include <stdlib.h>

// The one argument of every program: how many times to repeat its work.
static inline long rounds_from(int argc, char **argv) { return argc > 1 ? strtol(argv[1], NULL, 10) : 1; }

static inline int random_below(int limit) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 33) % (unsigned)limit);
}
