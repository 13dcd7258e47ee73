#import "harness.h"
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { max_cases = 256, rounds = 3 };

typedef struct {
    const char *name;
    Workload *body;
    long n;
} Case;

static Case cases[max_cases];
static int case_count;
static double started, stopped;

void add_case(const char *name, Workload *body, long n) {
    if (case_count == max_cases) errx(1, "a suite holds at most %d cases", max_cases);
    cases[case_count++] = (Case){name, body, n};
}

void wrong_result(const char *name, const char *condition) { errx(1, "%s: not true: %s", name, condition); }

void *allocate(long count, unsigned long size) {
    void *memory = calloc((size_t)count, size);
    if (!memory) err(1, "calloc");
    return memory;
}

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void start_clock(void) {
    stopped = 0;
    started = now_ns();
}

void stop_clock(void) {
    if (stopped == 0) stopped = now_ns();
}

void report(double figure) {
    printf("%.2f\n", figure);
    exit(0);
}

static pthread_t start_thread(void *(*function)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, function, argument)) errx(1, "cannot start a thread");
    return thread;
}

static void *run_job(void *argument) {
    const Case *job = argument;
    job->body(job->n);
    return NULL;
}

void together(Workload *here, Workload *there, int helpers, long n) {
    pthread_t *threads = allocate(helpers, sizeof *threads);
    Case job = {"", there, n};
    for (int i = 0; i < helpers; i++) threads[i] = start_thread(run_job, &job);
    here(n);
    for (int i = 0; i < helpers; i++) pthread_join(threads[i], NULL);
    free(threads);
}

static void *sleep_forever(void *unused) {
    (void)unused;
    for (;;) pause();
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void run_case(const Case *chosen) {
    start_thread(sleep_forever, NULL);
    double times[rounds];
    for (int round = 0; round < rounds; round++) {
        POOL {
            start_clock();
            chosen->body(chosen->n);
            stop_clock();
        }
        times[round] = (stopped - started) / (double)chosen->n;
    }
    qsort(times, rounds, sizeof *times, ascending);
    report(times[strstr(chosen->name, "threads") == chosen->name ? rounds / 2 : 0]);
}

int main(int argc, char **argv) {
    for (const Case *each = cases; each < cases + case_count; each++) {
        if (argc == 1) puts(each->name);
        if (argc > 1 && strcmp(each->name, argv[1]) == 0) run_case(each);
    }
    if (argc > 1) errx(2, "no case is named %s", argv[1]);
    return 0;
}
