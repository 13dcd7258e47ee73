// @synchronized is a recursive lock on any object, which an exception releases.
#import "cat.h"
#import "raises.h"
#import "threads.h"
#import <objc/objc-sync.h>

static void check_lock(id object) {
    __block int total = 0;
    on_threads(4, ^{
        for (int round = 0; round < 2000; round++) {
            @synchronized(object) {
                int seen = total;
                @synchronized(object) {
                    if (round % 500 == 0) sched_yield();
                }
                total = seen + 1;
            }
        }
    });
    CHECK_EQUAL(total, 8000);

    CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    CHECK_EQUAL(objc_sync_enter(object), OBJC_SYNC_SUCCESS);
    on_threads(1, ^{
        CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    });
    CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_SUCCESS);

    @autoreleasepool {
        CHECK_RAISES(
            NSGenericException, "out", @synchronized(object) { [NSException raise:NSGenericException format:@"out"]; });
    }
    on_threads(1, ^{
        @synchronized(object) {
            total = 0;
        }
    });
}

int main(void) {
    Cat *cat = [Cat new];
    id objects[] = {cat, [Cat class], @"tiny", @"a longer literal",
                    ^{
                    }};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) check_lock(objects[i]);
    CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS && objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);

    // Holding many locks keeps nobody from another object's.
    Cat *held[300];
    for (int i = 0; i < 300; i++) objc_sync_enter(held[i] = [Cat new]);
    on_threads(1, ^{
        @synchronized(cat) {
        }
    });
    for (int i = 0; i < 300; i++) CHECK_EQUAL(objc_sync_exit(held[i]), OBJC_SYNC_SUCCESS), [held[i] release];

    // An object may die inside its own block.
    @synchronized(cat) {
        [cat release];
    }
    CHECK_EQUAL(deaths, 301);
}
