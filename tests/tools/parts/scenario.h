// A program with several scenarios, of which its first argument picks one. A comment `// at: NAME` names a line.
#pragma once
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int scenario_argc;
static char **scenario_argv;

// glibc passes the arguments to constructors too, so main need not list the scenarios.
#define SCENARIO(name)                                                                                                 \
    __attribute__((noinline)) static void name(void);                                                                  \
    __attribute__((constructor)) static void offer_##name(int argc, char **argv) {                                     \
        if (argc > 1 && strcmp(argv[1], #name) == 0) chosen = name;                                                    \
    }                                                                                                                  \
    static void name(void)

static void (*chosen)(void);

// The second argument.
__attribute__((unused)) static long size(void) { return scenario_argc > 2 ? strtol(scenario_argv[2], NULL, 10) : 1; }

__attribute__((unused)) static pthread_t start_thread(void *(*function)(void *), void *argument) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    pthread_t thread;
    if (pthread_create(&thread, &small, function, argument) != 0) abort();
    return thread;
}

int main(int argc, char **argv) {
    scenario_argc = argc;
    scenario_argv = argv;
    if (!chosen) return 64;
    @autoreleasepool {
        chosen();
    }
    return 0;
}
