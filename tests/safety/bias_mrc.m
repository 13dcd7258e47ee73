// What ending a bias costs in barriers, and that counts stay right however it ends.
// test: requires no-sanitizer
#import "parts/mortals.h"
#import "threads.h"
#include <dlfcn.h>
#include <errno.h>
#include <sys/syscall.h>

enum { PRIVATE_EXPEDITED = 1 << 3, BARRIERS_PER_CLASS = 8, BARRIERS_PER_PROCESS = 4096 };

static atomic_long barriers, naps;
static bool in_sandbox; // which allows futexes alone

// Stands in for the C library's, through which the runtime asks for its barriers.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its header uses a reserved name
long syscall(long number, ...) {
    long words[6];
    va_list arguments;
    va_start(arguments, number);
    for (int index = 0; index < 6; index++) words[index] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_membarrier && (int)words[0] == PRIVATE_EXPEDITED) barriers++;
    if (in_sandbox && number != SYS_futex) return errno = EPERM, -1;
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    long result = real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (result < 0 && errno == ETIMEDOUT) naps++;
    return result;
}

static void use_elsewhere(id object) {
    on_threads(1, ^{
        errno = EDOM;
        objc_retain(object);
        CHECK_EQUAL(errno, EDOM);
    });
    CHECK_EQUAL(object_getRetainCount_np(object), 2);
    objc_release(object);
}

static void make_and_share(Class cls) {
    id object = [cls new];
    use_elsewhere(object);
    objc_release(object);
}

static void one_barrier_frees_all_older_objects(void) {
    id objects[100];
    for (int index = 0; index < 100; index++) objects[index] = [Mortal new];
    for (int index = 0; index < 100; index++) use_elsewhere(objects[index]);
    for (int index = 0; index < 100; index++) objc_release(objects[index]);
    CHECK_EQUAL(barriers, 1);
}

static void a_sole_owner_and_an_ended_thread_need_none(void) {
    __block id object = [Mortal new];
    on_threads(1, ^{
        objc_release(object);
        object = objc_retain([Mortal new]);
    });
    objc_release(object);
    objc_release(object);
    CHECK_EQUAL(barriers, 0);
}

static void a_shared_class_stops_costing_them(void) {
    for (int count = 0; count < 50; count++) make_and_share([Mortal class]);
    CHECK_EQUAL(barriers, BARRIERS_PER_CLASS);
    make_and_share(new_mortal_class());
    CHECK_EQUAL(barriers, BARRIERS_PER_CLASS + 1);
}

// The class that takes the blame is not the one that is allocated, so only the process's limit ends this.
static void a_process_stops_asking_for_them(void) {
    Class disguise = new_mortal_class();
    static id _Atomic passed;
    static atomic_bool done;
    on_threads(2, ^{
        static atomic_int arrivals;
        if (arrivals++) {
            for (; !done; sched_yield())
                if (passed) objc_release(passed), passed = nil;
            return;
        }
        for (int count = 0; count < BARRIERS_PER_PROCESS + 100; count++) {
            id object = [Mortal new];
            object_setClass(object, disguise);
            for (passed = objc_retain(object); passed;) sched_yield();
            objc_release(object);
        }
        done = true;
    });
    CHECK_EQUAL(barriers, BARRIERS_PER_PROCESS);
}

static void a_refused_barrier_ends_biasing(void) {
    in_sandbox = true;
    for (int count = 0; count < 5; count++) make_and_share(new_mortal_class());
    // The thread had its next bias before the first refusal.
    CHECK_EQUAL(barriers, 2);
    CHECK(naps >= barriers);
}

static void a_shared_block_variable_dies_once(void) {
    for (int count = 0; count < 50; count++) {
        __block Mortal *variable = nil;
        Task block = _Block_copy(^{
            variable = nil;
        });
        on_threads(1, ^{
            _Block_release(block);
        });
    }
    CHECK_EQUAL(barriers, BARRIERS_PER_CLASS);
}

// Leaving the monitor must free it, which a plain store would not do.
static void an_object_may_die_in_its_biased_monitor(void) {
    id object = [Mortal new];
    @synchronized(object) {
        objc_release(object);
    }
    CHECK(*(Class volatile *)(void *)object != [Mortal class]);
    CHECK_EQUAL(barriers, 0);
}

enum { CROWD = 300 }; // more than can have a bias
static pthread_barrier_t all_here;
static id crowd_objects[CROWD];

static void *join_crowd(void *number) {
    id *own = &crowd_objects[(size_t)number], *next = &crowd_objects[((size_t)number + 1) % CROWD];
    *own = objc_retain([Mortal new]);
    pthread_barrier_wait(&all_here);
    objc_release(*next);
    objc_release(*own);
    return NULL;
}

static void every_thread_of_a_crowd_can_count(void) {
    pthread_t threads[CROWD];
    CHECK(!pthread_barrier_init(&all_here, NULL, CROWD));
    for (size_t index = 0; index < CROWD; index++)
        CHECK(!pthread_create(&threads[index], NULL, join_crowd, (void *)index));
    for (size_t index = 0; index < CROWD; index++) CHECK(!pthread_join(threads[index], NULL));
}

// Threads that fight over a count move it to a side record.
static void a_contended_count_stays_exact(void) {
    id object = [Mortal new];
    __block long variable = 0;
    Task block = _Block_copy(^{
        CHECK(!variable);
    });
    on_threads(4, ^{
        for (int count = 0; count < 100000; count++) {
            objc_retain(object);
            _Block_release(_Block_copy(^{
                CHECK(!variable);
            }));
        }
    });
    _Block_release(block);
    CHECK_EQUAL(object_getRetainCount_np(object), 400001);
    for (int count = 0; count <= 400000; count++) objc_release(object);
}

int main(void) {
    if (syscall(SYS_membarrier, PRIVATE_EXPEDITED, 0, 0)) SKIP("the kernel has no expedited barrier");
    barriers = 0;
    CHECK_IN_CHILD(one_barrier_frees_all_older_objects());
    CHECK_IN_CHILD(a_sole_owner_and_an_ended_thread_need_none());
    CHECK_IN_CHILD(a_shared_class_stops_costing_them());
    CHECK_IN_CHILD(a_process_stops_asking_for_them());
    CHECK_IN_CHILD(a_refused_barrier_ends_biasing());
    CHECK_IN_CHILD(a_shared_block_variable_dies_once());
    CHECK_IN_CHILD(an_object_may_die_in_its_biased_monitor());
    CHECK_IN_CHILD(every_thread_of_a_crowd_can_count());
    CHECK_IN_CHILD(a_contended_count_stays_exact());
}
