#import "program.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void step(const char *name, void (^body)(void)) {
    double start = cpu_milliseconds();
    @autoreleasepool {
        body();
    }
    if (getenv("BENCH_STEPS")) fprintf(stderr, "%-24s %8.2f ms\n", name, cpu_milliseconds() - start);
}

NSString *word_for(unsigned long number) {
    static const char *const syllables[] = {"ka", "lom", "ti", "ver", "sun", "o", "pra", "del", "mi", "nex"};
    char word[64] = "";
    do {
        strcat(word, syllables[number % 10]);
        number /= 10;
    } while (number);
    return @(word);
}

unsigned long skewed_random(unsigned long *state, unsigned long limit) {
    unsigned long ceiling = next_random(state) % limit + 1;
    ceiling = next_random(state) % ceiling + 1;
    return next_random(state) % ceiling;
}
