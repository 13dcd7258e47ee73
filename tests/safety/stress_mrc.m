// usage: stress [SECONDS [SEED]]
// Runs the shared workload on 2 to 64 threads. Each round is a new process, so that what happens only once, such as
// +initialize and the loading of a plug-in, is raced for again.
// test: plugin parts/late_arrival.m
#import "parts/workload.h"
#include <dlfcn.h>
#include <sys/time.h>

enum { MOST_THREADS = 64, SHORT_ROUND_MS = 20, PATIENCE_SECONDS = 120 };

static atomic_bool stopping;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void open_plugin(void) {
    void *plugin = dlopen("./late_arrival.so", RTLD_NOW);
    CHECK(plugin && !dlclose(plugin));
    CHECK(objc_getClass("LateArrival") && class_respondsToSelector([Heir class], sel_registerName("hasArrived")));
}

static void *work_until_stopped(void *seed) {
    random_seed = (unsigned)(uintptr_t)seed;
    do {
        work(50);
        if (!random_below(32)) open_plugin();
        if (random_below(32)) continue;
        unsigned next_seed = random_below(RAND_MAX);
        on_threads(1, ^{
            random_seed = next_seed;
            work(20);
            objc_autorelease(retain_any()); // for the thread's exit
        });
    } while (!atomic_load_explicit(&stopping, memory_order_relaxed));
    return NULL;
}

// The scheduler alone would switch threads only some hundred times a second.
static void give_way(int signal) { sched_yield(); }

static void run_round(unsigned thread_count, double seconds) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_way, .sa_flags = SA_RESTART}, NULL);
    start_workload();
    pthread_t threads[MOST_THREADS];
    for (unsigned index = 0; index < thread_count; index++)
        CHECK(!pthread_create(&threads[index], NULL, work_until_stopped, (void *)(uintptr_t)random_below(RAND_MAX)));
    sigset_t alarms;
    CHECK(!sigemptyset(&alarms) && !sigaddset(&alarms, SIGALRM) && !pthread_sigmask(SIG_BLOCK, &alarms, NULL));
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    usleep((useconds_t)(seconds * 1e6));
    atomic_store_explicit(&stopping, true, memory_order_relaxed);
    const struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    for (unsigned index = 0; index < thread_count; index++)
        if (pthread_timedjoin_np(threads[index], NULL, &deadline)) FAIL("the threads are deadlocked");
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    finish_workload();
}

int main(int count, char **arguments) {
    double end = now() + (count > 1 ? strtod(arguments[1], NULL) : 0);
    unsigned seed = count > 2 ? (unsigned)strtoul(arguments[2], NULL, 10) : 1, round = 0;
    for (; round < 6 || now() < end; round++) {
        unsigned thread_count = 2U << round % 6;
        pid_t child = fork();
        if (child == 0) {
            random_seed = seed + round;
            run_round(thread_count, round % 7 == 6 && end - now() > 2 ? 1 : SHORT_ROUND_MS / 1e3);
            return 0;
        }
        int status = 0;
        CHECK(child > 0 && waitpid(child, &status, 0) == child);
        if (status) FAIL("round %u of seed %u, on %u threads, has wait status %#x", round, seed, thread_count, status);
    }
    printf("%u rounds\n", round);
}
