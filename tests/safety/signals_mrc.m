// A signal handler's retains, releases and weak loads count, and no thread waits for one that is parked in a handler.
// test: requires no-sanitizer
#import "parts/mortals.h"
#import "threads.h"
#include <semaphore.h>
#include <signal.h>

enum { ROUNDS = 150 };

static id _Atomic object;
static id weak;
static sem_t parked, resumed;
static atomic_bool stopping;

static void count_once_more(void) {
    objc_retain(object);
    objc_release(objc_loadWeakRetained(&weak));
}

static void count_and_park(int signal) {
    count_once_more();
    sem_post(&parked);
    while (sem_wait(&resumed)) {
    }
}

static void *make_and_count(void *with_record) {
    id made = [Mortal new];
    objc_storeWeak(&weak, with_record ? made : nil);
    for (object = made; !stopping;) {
        objc_release(objc_retain(made));
        objc_release(objc_loadWeakRetained(&weak));
    }
    return NULL;
}

// The worker has the object to itself for the first half, and is parked wherever the signal finds it.
static void run(bool with_record) {
    pthread_t worker;
    object = nil, stopping = false;
    CHECK(!pthread_create(&worker, NULL, make_and_count, (void *)with_record));
    while (!object) usleep(10);
    for (int round = 0; round < 2 * ROUNDS; round++) {
        CHECK(!pthread_kill(worker, SIGUSR1) && !sem_wait(&parked));
        if (round >= ROUNDS) count_once_more();
        sem_post(&resumed);
        usleep(20);
    }
    stopping = true;
    CHECK(!pthread_join(worker, NULL));
    CHECK_EQUAL(object_getRetainCount_np(object), 1 + 3 * ROUNDS);
}

int main(void) {
    CHECK(!sem_init(&parked, 0, 0) && !sem_init(&resumed, 0, 0));
    CHECK(!sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count_and_park}, NULL));
    run(false);
    run(true);
}
