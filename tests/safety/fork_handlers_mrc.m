// A host's own fork handlers may use the runtime, and may wait for a thread that does, while other threads are busy.
// It needs glibc, as every configuration with a C++ library has.
// test: requires no-sanitizer native cxx
// test: with parts/forking_host.c
#import "parts/workload.h"
#include <semaphore.h>

extern void (*before_fork)(void), (*in_parent)(void), (*in_child)(void);

static pthread_mutex_t host_lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t holding, forking;
static atomic_bool stopping;

static void *keep_busy(void *seed) {
    for (random_seed = (unsigned)(uintptr_t)seed; !stopping;) work(50);
    return NULL;
}

static void *work_under_host_lock(void *unused) {
    pthread_mutex_lock(&host_lock);
    sem_post(&holding);
    CHECK(!sem_wait(&forking));
    work(50);
    pthread_mutex_unlock(&host_lock);
    return NULL;
}

static void take_host_lock(void) {
    work(20);
    sem_post(&forking);
    pthread_mutex_lock(&host_lock);
}

static void leave_host_lock(void) {
    pthread_mutex_unlock(&host_lock);
    work(20);
}

int main(void) {
    before_fork = take_host_lock;
    in_parent = in_child = leave_host_lock;
    CHECK(!sem_init(&holding, 0, 0) && !sem_init(&forking, 0, 0));
    start_workload();
    CHECK_EQUAL(lazy_value3(), 3);
    pthread_t busy[2], server;
    for (uintptr_t index = 0; index < 2; index++) CHECK(!pthread_create(&busy[index], NULL, keep_busy, (void *)index));
    for (int forks = 0; forks < 20; forks++) {
        CHECK(!pthread_create(&server, NULL, work_under_host_lock, NULL) && !sem_wait(&holding));
        pid_t child = fork();
        if (child == 0) {
            work(500);
            _exit(0);
        }
        int status = -1;
        CHECK(waitpid(child, &status, 0) == child && !pthread_join(server, NULL));
        CHECK_EQUAL(status, 0);
    }
    stopping = true;
    for (int index = 0; index < 2; index++) CHECK(!pthread_join(busy[index], NULL));
    finish_workload();
}
