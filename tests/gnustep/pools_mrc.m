// NSAutoreleasePool is a view of the runtime's pools, and pops one token many times.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#include <pthread.h>

static void autorelease_cats(int count) {
    for (int i = 0; i < count; i++) [[Cat new] autorelease];
}

static void a_pool_is_emptied_many_times(void) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    autorelease_cats(1);
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int count = 0; count < 5000; count = 3 * count + 1) {
        deaths = 0;
        autorelease_cats(count);
        [pool emptyPool];
        CHECK_EQUAL(deaths, count);
    }
    deaths = 0;
    [pool drain];
    CHECK_EQUAL(deaths, 0);
    [outer drain];
    CHECK_EQUAL(deaths, 1);
}

static void abandoned_pools_go_with_their_parent(void) {
    deaths = 0;
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    for (int depth = 0; depth < 5; depth++) {
        (void)[NSAutoreleasePool new];
        autorelease_cats(1000);
    }
    [outer drain];
    CHECK_EQUAL(deaths, 5000);
}

// The statement pops the inner pool's objects, and Base pops that pool's token later.
static void a_token_arrives_late(void) {
    deaths = 0;
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    @autoreleasepool {
        autorelease_cats(2000);
        (void)[NSAutoreleasePool new];
        autorelease_cats(2000);
    }
    CHECK_EQUAL(deaths, 4000);
    autorelease_cats(3);
    [outer drain];
    CHECK_EQUAL(deaths, 4003);
}

static void base_sees_what_is_pending(void) {
    @autoreleasepool {
        Cat *cat = [[Cat new] autorelease];
        objc_autorelease([cat retain]);
        CHECK_EQUAL([NSAutoreleasePool autoreleaseCountForObject:cat], 2);
    }
}

static void *work_without_a_pool(void *unused) {
    autorelease_cats(10);
    return unused;
}

static void a_thread_drains_when_it_ends(void) {
    deaths = 0;
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, work_without_a_pool, NULL) == 0);
    pthread_join(thread, NULL);
    CHECK_EQUAL(deaths, 10);
}

int main(void) {
    a_pool_is_emptied_many_times();
    abandoned_pools_go_with_their_parent();
    a_token_arrives_late();
    base_sees_what_is_pending();
    a_thread_drains_when_it_ends();
}
