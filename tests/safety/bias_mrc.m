// What revoking a bias costs in barriers, that the bias comes back, and that counts stay right however it is revoked.
// test: requires no-sanitizer
#import "parts/mortals.h"
#import "threads.h"
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>

enum { BARRIER_COMMAND = 1 << 7, BURST_PER_CLASS = 8, BURST_PER_PROCESS = 1024, OBJECTS_PER_REVIEW = 1022 };

static atomic_long barriers, migrations, seconds_passed;
static bool refuses_barrier, refuses_migration;

// These three stand in for the C library's.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): its headers use reserved names
long syscall(long number, ...) {
    long words[6];
    va_list arguments;
    va_start(arguments, number);
    for (int index = 0; index < 6; index++) words[index] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_membarrier && (int)words[0] == BARRIER_COMMAND) barriers++;
    if (number == SYS_membarrier && refuses_barrier) return errno = EPERM, -1;
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

int sched_setaffinity(pid_t thread, size_t size, const cpu_set_t *cpus) {
    migrations++;
    if (refuses_migration) return errno = EPERM, -1;
    return (int)syscall(SYS_sched_setaffinity, thread, size, cpus);
}

// The clock of the rate limits moves only when the test says so.
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_MONOTONIC_COARSE) return (int)syscall(SYS_clock_gettime, clock, time);
    *time = (struct timespec){.tv_sec = seconds_passed};
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void use_elsewhere(id object) {
    on_threads(1, ^{
        errno = EDOM;
        objc_retain(object);
        CHECK_EQUAL(errno, EDOM);
    });
    CHECK_EQUAL(object_getRetainCount_np(object), 2);
    objc_release(object);
}

// Sharing an object costs a barrier just if it was biased.
static bool was_biased(id object) {
    long before = barriers;
    use_elsewhere(object);
    objc_release(object);
    return barriers > before;
}

static void reach_review(Class cls) {
    for (int count = 0; count < OBJECTS_PER_REVIEW; count++) objc_release([cls new]);
}

static void one_barrier_frees_all_older_objects(void) {
    id objects[100];
    for (int index = 0; index < 100; index++) objects[index] = [Mortal new];
    for (int index = 0; index < 100; index++) CHECK_EQUAL(was_biased(objects[index]), index == 0);
}

static void an_old_object_gets_the_new_bias(void) {
    id old = [Mortal new], weakly_held = [Mortal new], weak = nil;
    objc_storeWeak(&weak, weakly_held);
    CHECK(was_biased([Mortal new]));
    objc_release(objc_retain(old));
    CHECK(was_biased(old));
    objc_release(objc_loadWeakRetained(&weak));
    CHECK(was_biased(weakly_held));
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

static void a_shared_class_goes_without_for_a_while(void) {
    for (int count = 0; count < 50; count++) CHECK_EQUAL(was_biased([Mortal new]), count < BURST_PER_CLASS);
    reach_review([Mortal class]);
    CHECK(!was_biased([Mortal new]));
    seconds_passed += 60;
    reach_review([Mortal class]);
    CHECK(was_biased([Mortal new]));
}

static void other_classes_keep_theirs(void) {
    for (int count = 0; count < BURST_PER_CLASS; count++) CHECK(was_biased([Mortal new]));
    CHECK(was_biased([Forwarder new]));
}

static id disguised(Class disguise) {
    id object = [Mortal new];
    object_setClass(object, disguise);
    return object;
}

// As key-value observing does.
static void a_changed_class_is_traced_back(void) {
    Class observed = new_mortal_class();
    for (int count = 0; count < 50; count++) CHECK_EQUAL(was_biased(disguised(observed)), count < BURST_PER_CLASS);
}

// The class that is charged is unrelated to the one that is allocated, so only the process's rate limits this.
static void a_process_goes_without_for_a_while(void) {
    for (int count = 0; count < BURST_PER_PROCESS + 20; count++) was_biased(disguised([Forwarder class]));
    CHECK_EQUAL(barriers, BURST_PER_PROCESS);
    seconds_passed++;
    reach_review([Mortal class]);
    CHECK(was_biased([Mortal new]));
}

static void a_sandbox_ends_biasing(bool allows_migration) {
    cpu_set_t before;
    id object = [Mortal new];
    refuses_barrier = true;
    refuses_migration = !allows_migration;
    CHECK(!sched_getaffinity(0, sizeof before, &before));
    int cpus = CPU_COUNT(&before);
    on_threads(1, ^{
        cpu_set_t own;
        objc_retain(object);
        CHECK(!sched_getaffinity(0, sizeof own, &own) && CPU_COUNT(&own) == cpus);
    });
    CHECK(migrations > 0);
    CHECK_EQUAL(object_getRetainCount_np(object), 2);
    objc_release(object);
    objc_release(object);
    reach_review([Mortal class]);
    CHECK(!was_biased([Mortal new]));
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
    CHECK_EQUAL(barriers, BURST_PER_CLASS);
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
    CHECK_IN_CHILD(a_contended_count_stays_exact());
    CHECK_IN_CHILD(every_thread_of_a_crowd_can_count());
    const unsigned *rseq_size = dlsym(RTLD_DEFAULT, "__rseq_size");
    if (!rseq_size || !*rseq_size || syscall(SYS_membarrier, BARRIER_COMMAND, 0, 0)) SKIP("there is no bias here");
    barriers = 0;
    CHECK_IN_CHILD(one_barrier_frees_all_older_objects());
    CHECK_IN_CHILD(an_old_object_gets_the_new_bias());
    CHECK_IN_CHILD(a_sole_owner_and_an_ended_thread_need_none());
    CHECK_IN_CHILD(a_shared_class_goes_without_for_a_while());
    CHECK_IN_CHILD(other_classes_keep_theirs());
    CHECK_IN_CHILD(a_changed_class_is_traced_back());
    CHECK_IN_CHILD(a_process_goes_without_for_a_while());
    CHECK_IN_CHILD(a_sandbox_ends_biasing(true));
    CHECK_IN_CHILD(a_sandbox_ends_biasing(false));
    CHECK_IN_CHILD(a_shared_block_variable_dies_once());
    CHECK_IN_CHILD(an_object_may_die_in_its_biased_monitor());
}
