// Operations and their queues.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"
#include <stdatomic.h>

// Finishes when it is told to, and announces that with the key that it is given.
@interface Errand : NSOperation
@property(atomic) BOOL hasStarted, isDone;
@end
@implementation Errand
- (BOOL)isAsynchronous {
    return YES;
}
- (BOOL)isFinished {
    return self.isDone;
}
- (void)start {
    self.hasStarted = YES;
}
- (void)finishWithKey:(NSString *)key {
    [self willChangeValueForKey:key];
    self.isDone = YES;
    [self didChangeValueForKey:key];
}
@end

static NSOperation *noting(const char *word) {
    return [NSBlockOperation blockOperationWithBlock:^{
        note("%s", word);
    }];
}

static void priorities_dependencies_and_barriers_order_the_work(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 1;
    queue.suspended = YES;
    NSOperation *last = noting("last"), *plain = noting("plain"), *urgent = noting("urgent"), *dropped = noting("no");
    [last addDependency:plain];
    [queue addOperations:@[ last, plain, dropped, urgent ] waitUntilFinished:NO];
    last.queuePriority = urgent.queuePriority = NSOperationQueuePriorityHigh;
    [dropped cancel];
    [queue addBarrierBlock:^{
        note("barrier:%d", NSOperationQueue.currentQueue == queue);
    }];
    NSOperation *after = noting("after");
    after.queuePriority = NSOperationQueuePriorityVeryHigh;
    [queue addOperation:after];
    CHECK_RAISES(NSInvalidArgumentException, "already in one", [NSOperationQueue.mainQueue addOperation:after]);
    CHECK_EQUAL(queue.operationCount, 6);
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    CHECK_NOTES("urgent plain last barrier:1 after");
    CHECK(dropped.finished && queue.operations.count == 0);
}

static void an_asynchronous_operation_says_when_it_has_finished(void) {
    for (NSString *key in @[ @"isFinished", @"finished" ]) {
        __weak Errand *weak;
        __block atomic_bool completed = false;
        @autoreleasepool {
            NSOperationQueue *queue = [NSOperationQueue new];
            Errand *errand = [Errand new];
            weak = errand;
            NSOperation *next = [NSOperation new];
            [next addDependency:errand];
            // The operation breaks this cycle.
            NSArray *cycle = @[ errand ];
            errand.completionBlock = ^{
                completed = cycle != nil;
            };
            [queue addOperations:@[ errand, next ] waitUntilFinished:NO];
            [queue addOperations:@[ [NSOperation new] ] waitUntilFinished:YES];
            CHECK_EVENTUALLY(errand.hasStarted);
            CHECK(!next.ready && !completed);
            [errand finishWithKey:key];
            [next waitUntilFinished];
        }
        CHECK_EVENTUALLY(completed && ({
                             BOOL gone;
                             @autoreleasepool {
                                 gone = !weak;
                             }
                             gone;
                         }));
    }
}

static void queues_run_where_they_should(void) {
    __block BOOL onMain = NO;
    [NSOperationQueue.mainQueue addOperationWithBlock:^{
        onMain = NSThread.isMainThread;
    }];
    CHECK(!onMain);
    CHECK_EVENTUALLY(onMain);

    NSOperationQueue *queue = [NSOperationQueue new];
    dispatch_queue_t serial = dispatch_queue_create("serial", NULL);
    queue.underlyingQueue = serial;
    __block int runs = 0;
    for (int i = 0; i < 5000; i++) {
        [queue addOperationWithBlock:^{
            dispatch_assert_queue(serial);
            runs++;
        }];
    }
    [queue waitUntilAllOperationsAreFinished];
    CHECK_EQUAL(runs, 5000);
}

int main(void) {
    @autoreleasepool {
        priorities_dependencies_and_barriers_order_the_work();
        an_asynchronous_operation_says_when_it_has_finished();
        queues_run_where_they_should();
    }
}
