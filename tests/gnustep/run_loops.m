// Timers, delayed messages and notifications.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "outcomes.h"
#import "raises.h"

static NSTimer *timer_at(NSTimeInterval offset, const char *word) {
    Cat *cat = [Cat new];
    return [[NSTimer alloc] initWithFireDate:[NSDate dateWithTimeIntervalSinceNow:offset]
                                    interval:0
                                     repeats:NO
                                       block:^(NSTimer *timer) {
                                           note("%s", cat ? word : "lost");
                                       }];
}

static void timers_fire_by_date_and_release_their_blocks(void) {
    NSArray<NSTimer *> *timers = @[ timer_at(-1, "late"), timer_at(-2, "early"), timer_at(1000, "never") ];
    for (NSTimer *timer in timers) [NSRunLoop.currentRunLoop addTimer:timer forMode:NSRunLoopCommonModes];
    [timers[2] invalidate];
    CHECK_EVENTUALLY(!timers[0].valid);
    CHECK_NOTES("early late");
    CHECK_EQUAL(deaths, 3);
}

static void work_waits_for_the_loop(void) {
    NSMutableArray *done = [NSMutableArray array];
    [done performSelectorOnMainThread:@selector(addObject:) withObject:@"message" waitUntilDone:NO];
    [NSRunLoop.mainRunLoop performBlock:^{
        [done addObject:@"block"];
    }];
    CHECK_EQUAL(done.count, 0);
    CHECK_EVENTUALLY(done.count == 2);
}

static void exceptions_reach_the_caller(void) {
    [NSTimer scheduledTimerWithTimeInterval:0
                                    repeats:NO
                                      block:^(NSTimer *timer) {
                                          [NSException raise:@"Squall" format:@"timer"];
                                      }];
    CHECK_RAISES(@"Squall", "timer", CHECK_EVENTUALLY(0));
    NSNotificationCenter *center = [NSNotificationCenter new];
    [center addObserverForName:nil
                        object:nil
                         queue:nil
                    usingBlock:^(NSNotification *notification) {
                        [NSException raise:@"Squall" format:@"observer"];
                    }];
    CHECK_RAISES(@"Squall", "observer", [center postNotificationName:@"Tide" object:nil]);
}

static void observers_run_in_order_before_posting_returns(void) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    NSArray *queues = @[ NSOperationQueue.mainQueue, [NSOperationQueue new], NSOperationQueue.mainQueue ];
    for (int i = 0; i < 3; i++)
        [center addObserverForName:@"Tide"
                            object:nil
                             queue:queues[i]
                        usingBlock:^(NSNotification *notification) {
                            note("%d:%d", i, NSThread.isMainThread);
                        }];
    [center postNotification:[[NSNotification alloc] initWithName:@"Tide" object:nil userInfo:nil]];
    CHECK_NOTES("0:1 1:0 2:1");
}

int main(void) {
    @autoreleasepool {
        // The main run loop is first asked for on another thread.
        CHECK(NSThread.isMainThread);
        dispatch_group_t group = dispatch_group_create();
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            CHECK(NSRunLoop.mainRunLoop);
        });
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
        __block BOOL drained = NO;
        dispatch_async(dispatch_get_main_queue(), ^{
            drained = YES;
        });
        CHECK_EVENTUALLY(drained);

        timers_fire_by_date_and_release_their_blocks();
        work_waits_for_the_loop();
        observers_run_in_order_before_posting_returns();
        exceptions_reach_the_caller();
    }
}
