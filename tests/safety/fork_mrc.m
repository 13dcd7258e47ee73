// The child of a busy process can use the whole runtime, whatever the threads that it lost were doing.
// The sanitizers' own allocators, and the emulator, are not safe across such a fork.
// test: requires no-sanitizer native
#import "parts/workload.h"
#import <objc/objc-sync.h>
#include <semaphore.h>

static void check_in_child(Task task) {
    pid_t child = fork();
    if (child == 0) {
        alarm(30);
        task();
        _exit(0);
    }
    int status = -1;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    CHECK_EQUAL(status, 0);
}

static pthread_t start_thread(Task task) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, run_task, _Block_copy(task)));
    return thread;
}

static void check_busy_parent(void) {
    static atomic_uint seeds;
    static atomic_bool stopping;
    start_workload();
    CHECK_EQUAL(lazy_value3(), 3);
    pthread_t threads[3];
    for (int index = 0; index < 3; index++)
        threads[index] = start_thread(^{
            for (random_seed = ++seeds; !stopping;) work(50);
        });
    for (int forks = 0; forks < 20; forks++) {
        work(100);
        check_in_child(^{
            on_threads(2, ^{
                random_seed = ++seeds;
                work(500);
            });
            check_in_child(^{
                work(100);
            });
        });
    }
    stopping = true;
    for (int index = 0; index < 3; index++) CHECK(!pthread_join(threads[index], NULL));
    finish_workload();
}

static sem_t arrived;
static _Thread_local bool gets_stuck;

static void maybe_get_stuck(void) {
    if (!gets_stuck) return;
    sem_post(&arrived);
    for (;;) pause();
}

static void leave_thread_stuck_in(Task task) {
    start_thread(^{
        gets_stuck = true;
        task();
    });
    CHECK(!sem_wait(&arrived));
}

@interface Sleeper : Mortal
@end
@implementation Sleeper
+ (void)initialize {
    maybe_get_stuck();
}
@end

@interface Sticky : Mortal
@end
@implementation Sticky
- (instancetype)retain {
    maybe_get_stuck();
    return [super retain];
}
@end

static void check_stuck_threads(void) {
    Mortal *owner = [Mortal new], *value = [Sticky new];
    owner.partner = value;
    [value release];
    leave_thread_stuck_in(^{
        @synchronized(owner) {
            @synchronized(owner) {
                maybe_get_stuck();
            }
        }
    });
    leave_thread_stuck_in(^{
        [owner partner];
    });
    leave_thread_stuck_in(^{
        [Sleeper class];
    });
    @synchronized([Mortal class]) {
        check_in_child(^{
            long before = deaths;
            CHECK_EQUAL(objc_sync_exit([Mortal class]), 0); // the forking thread keeps what it held
            on_threads(2, ^{
                @synchronized(owner) {
                    owner.partner = nil;
                    [[Sleeper new] release];
                }
            });
            CHECK_EQUAL(deaths, before + 3);
        });
    }
}

int main(void) {
    sem_init(&arrived, 0, 0);
    check_busy_parent();
    check_stuck_threads();
}
