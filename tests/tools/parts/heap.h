// What the programs for `holdfast heap` share.
#pragma once
#import "scenario.h"
#include <sys/prctl.h>

// Says that the program is ready, and returns the number on the next line of input, or 0 at its end.
static long await_number(void) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    puts("ready");
    fflush(stdout);
    char line[32];
    return fgets(line, sizeof line, stdin) ? strtol(line, NULL, 10) : 0;
}
