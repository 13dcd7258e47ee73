// Blocks on libdispatch's queues: which thread runs them, and what becomes of their pools and exceptions.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "outcomes.h"
#include <stdatomic.h>

static void the_run_loop_drains_the_main_queue(void) {
    __block BOOL done = NO;
    dispatch_async(dispatch_get_main_queue(), ^{
        note("queued");
    });
    note("caller");
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        CHECK(!NSThread.isMainThread);
        dispatch_sync(dispatch_get_main_queue(), ^{
            note("sync:%d", NSThread.isMainThread);
        });
        dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), dispatch_get_main_queue(), ^{
            done = YES;
        });
    });
    // Nothing but the main queue ends these waits.
    while (!done) [NSRunLoop.mainRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture];
    CHECK_NOTES("caller queued sync:1");
}

static void workers_drain_their_pools(void) {
    dispatch_queue_t serial = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    for (dispatch_queue_t queue in @[ dispatch_get_global_queue(0, 0), serial, dispatch_get_main_queue() ]) {
        int expected = deaths + 1;
        dispatch_async(queue, ^{
            __autoreleasing Cat *cat __attribute__((unused)) = [Cat new];
        });
        CHECK_EVENTUALLY(__atomic_load_n(&deaths, __ATOMIC_ACQUIRE) == expected);
    }
}

// Each block waits for all the others, so every one needs a thread of its own.
static void blocked_workers_are_replaced(void) {
    NSUInteger count = NSProcessInfo.processInfo.activeProcessorCount + 40;
    dispatch_group_t started = dispatch_group_create();
    for (NSUInteger i = 0; i < count; i++) dispatch_group_enter(started);
    for (NSUInteger i = 0; i < count; i++) {
        dispatch_async(dispatch_get_global_queue(0, 0), ^{
            dispatch_group_leave(started);
            dispatch_group_wait(started, DISPATCH_TIME_FOREVER);
        });
    }
    CHECK_EQUAL(dispatch_group_wait(started, dispatch_time(DISPATCH_TIME_NOW, 30 * NSEC_PER_SEC)), 0);
}

static void channels_and_timers_run(void) {
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "ebb", 3) == 3 && close(ends[1]) == 0);
    __block NSData *received;
    dispatch_read(ends[0], SIZE_MAX, dispatch_get_main_queue(), ^(dispatch_data_t data, int error) {
        received = (NSData *)data;
    });
    CHECK_EVENTUALLY(received);
    CHECK_OBJECT(received, [NSData dataWithBytes:"ebb" length:3]);

    __block int ticks = 0;
    __weak Cat *captured;
    @autoreleasepool {
        Cat *cat = [Cat new];
        captured = cat;
        dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, dispatch_get_main_queue());
        dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, NSEC_PER_MSEC, 0);
        dispatch_source_set_event_handler(timer, ^{
            if (cat && ++ticks == 3) dispatch_source_cancel(timer);
        });
        dispatch_resume(timer);
    }
    CHECK_EVENTUALLY(ticks == 3 && !captured);
}

static void throw_out_of_a_queue(void) {
    @try {
        dispatch_sync(dispatch_queue_create("locked", NULL), ^{
            [NSException raise:@"Adrift" format:@"no anchor"];
        });
    } @catch (NSException *exception) {
        _exit(0);
    }
}

int main(void) {
    @autoreleasepool {
        CHECK_ABORTS("no anchor", throw_out_of_a_queue());
        the_run_loop_drains_the_main_queue();
        workers_drain_their_pools();
        blocked_workers_are_replaced();
        channels_and_timers_run();
    }
}
