// Objects that a timer or a dispatch source calls, and that would stop it in -dealloc.
// test: flags --gnustep
#import "scenario.h"

@interface Ticking : NSObject {
  @public
    NSTimer *_timer;
    dispatch_source_t _source;
    dispatch_queue_t _queue;
}
@end

@implementation Ticking
- (void)tick {
}
@end

id owners[4];

static Ticking *with_target(void) {
    Ticking *object = [Ticking new];
    object->_timer = [NSTimer timerWithTimeInterval:100
                                             target:object
                                           selector:@selector(tick)
                                           userInfo:nil
                                            repeats:YES];
    [NSRunLoop.currentRunLoop addTimer:object->_timer forMode:NSDefaultRunLoopMode];
    [NSRunLoop.currentRunLoop addTimer:object->_timer forMode:@"another mode"];
    return object;
}

static Ticking *with_block(BOOL repeats) {
    Ticking *object = [Ticking new];
    object->_timer = [NSTimer scheduledTimerWithTimeInterval:100
                                                     repeats:repeats
                                                       block:^(NSTimer *timer) {
                                                           [object tick];
                                                       }];
    return object;
}

static Ticking *with_source(dispatch_source_type_t type, uintptr_t handle) {
    Ticking *object = [Ticking new];
    dispatch_source_t source = dispatch_source_create(type, handle, 0, dispatch_get_global_queue(0, 0));
    if (type == DISPATCH_SOURCE_TYPE_TIMER)
        dispatch_source_set_timer(source, dispatch_time(DISPATCH_TIME_NOW, 100 * NSEC_PER_SEC), 100 * NSEC_PER_SEC, 0);
    dispatch_semaphore_t registered = dispatch_semaphore_create(0);
    dispatch_source_set_registration_handler(source, ^{
        dispatch_semaphore_signal(registered);
    });
    dispatch_source_set_event_handler(source, ^{
        [object tick];
    });
    dispatch_resume(source);
    dispatch_semaphore_wait(registered, DISPATCH_TIME_FOREVER);
    object->_source = source;
    return object;
}

static void start_all(void) {
    int ends[2];
    if (pipe(ends) != 0) abort();
    owners[0] = with_target();
    owners[1] = with_block(YES);
    owners[2] = with_source(DISPATCH_SOURCE_TYPE_TIMER, 0);
    owners[3] = with_source(DISPATCH_SOURCE_TYPE_READ, (uintptr_t)ends[0]);
}

SCENARIO(dropped) {
    start_all();
    for (int i = 0; i < 4; i++) owners[i] = nil;
}

NSTimer *stopper;

SCENARIO(no_leaks) {
    start_all();
    stopper = with_target()->_timer;
    [with_target()->_timer invalidate];
    with_block(NO);
    with_block(YES)->_timer = nil;
}

// The program ends while work that refers to its queue's owner is running or waiting.
SCENARIO(pending_work) {
    for (int index = 0; index < 4; index++) {
        Ticking *object = [Ticking new];
        object->_queue = dispatch_queue_create("work", index % 2 ? DISPATCH_QUEUE_CONCURRENT : DISPATCH_QUEUE_SERIAL);
        for (int block = 0; block < 2; block++)
            dispatch_barrier_async(object->_queue, ^{
                pause();
                [object tick];
            });
    }
}
