// A waiter runs its thread's run loop. The thread that fulfils an expectation decides whether the wait is over, under
// hf_expectation_lock, and then wakes the run loop through a descriptor that the loop watches.
#import "internal.h"

#include <sys/eventfd.h>
#include <unistd.h>

static const NSTimeInterval PREDICATE_INTERVAL = 0.02;
// Keeps the date of a wait without a limit within what the run loop can compute with.
static const NSTimeInterval LONGEST_SLEEP = 60;
static const XCTWaiterResult STILL_WAITING = (XCTWaiterResult)0;

// A callback of one wait may start another.
static _Thread_local __unsafe_unretained XCTWaiter *innermostWaiter;

@interface XCTWaiter () <RunLoopEvents>
@end

@implementation XCTWaiter {
    // Under the lock.
    NSMutableArray<XCTestExpectation *> *_fulfilled;
    NSArray<XCTestExpectation *> *_required; // the expectations that are not inverted
    BOOL _enforcesOrder, _hasInverted;
    XCTWaiterResult _result;
    int _wakeUp; // -1 unless the run loop is being run

    // For the waiting thread alone.
    NSTimeInterval _deadline;
    XCTWaiter *_outer, *_interrupter;
    NSException *_interruption;
}

- (instancetype)initWithDelegate:(id<XCTWaiterDelegate>)delegate {
    self = [super init];
    _delegate = delegate;
    _wakeUp = -1;
    return self;
}

- (instancetype)init {
    return [self initWithDelegate:nil];
}

- (NSArray<XCTestExpectation *> *)fulfilledExpectations {
    pthread_mutex_lock(&hf_expectation_lock);
    NSArray *fulfilled = [NSArray arrayWithArray:_fulfilled];
    pthread_mutex_unlock(&hf_expectation_lock);
    return fulfilled;
}

// Needs the lock. The first result stands.
- (void)endWith:(XCTWaiterResult)result {
    if (_result != STILL_WAITING) return;
    _result = result;
    if (_wakeUp >= 0) eventfd_write(_wakeUp, 1);
}

- (void)hf_noteFulfillment:(XCTestExpectation *)expectation {
    if (_result != STILL_WAITING) return;
    NSUInteger position = _fulfilled.count;
    [_fulfilled addObject:expectation];
    if (expectation.inverted)
        [self endWith:XCTWaiterResultInvertedFulfillment];
    else if (_enforcesOrder && _required[position] != expectation)
        [self endWith:XCTWaiterResultIncorrectOrder];
    else if (_fulfilled.count == _required.count && !_hasInverted)
        [self endWith:XCTWaiterResultCompleted];
}

+ (BOOL)hf_interruptWithException:(NSException *)exception {
    // Throwing now would unwind through the run loop and libdispatch, which swallow an exception or are left broken.
    pthread_mutex_lock(&hf_expectation_lock);
    for (XCTWaiter *each = innermostWaiter; each; each = each->_outer) {
        [each endWith:XCTWaiterResultInterrupted];
        if (!each->_outer) each->_interruption = exception;
    }
    pthread_mutex_unlock(&hf_expectation_lock);
    return innermostWaiter != nil;
}

- (void)begin:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)enforceOrder {
    if (expectations.count == 0) hf_api_violation(@"call made to wait without any expectations having been set.");
    NSMutableArray *required = [NSMutableArray array], *early = [NSMutableArray array];
    XCTestExpectation *repeated = nil;
    pthread_mutex_lock(&hf_expectation_lock);
    for (XCTestExpectation *each in expectations) {
        if (each.hf_hasBeenAwaited) repeated = each;
        each.hf_hasBeenAwaited = YES;
        if (!each.inverted) [required addObject:each];
        if (each.hf_fulfillmentOrder) [early addObject:each];
    }
    if (repeated) {
        pthread_mutex_unlock(&hf_expectation_lock);
        hf_api_violation(@"expectations can only be waited on once, %@ has already been waited on.", repeated);
    }
    _required = required;
    _fulfilled = [NSMutableArray array];
    _enforcesOrder = enforceOrder;
    _hasInverted = required.count < expectations.count;
    _result = STILL_WAITING;
    [early sortUsingComparator:^NSComparisonResult(XCTestExpectation *left, XCTestExpectation *right) {
        return left.hf_fulfillmentOrder < right.hf_fulfillmentOrder ? NSOrderedAscending : NSOrderedDescending;
    }];
    for (XCTestExpectation *each in early) [self hf_noteFulfillment:each];
    for (XCTestExpectation *each in expectations) each.hf_waiter = self;
    pthread_mutex_unlock(&hf_expectation_lock);
}

- (void)end:(NSArray<XCTestExpectation *> *)expectations {
    pthread_mutex_lock(&hf_expectation_lock);
    for (XCTestExpectation *each in expectations) each.hf_waiter = nil;
    // An inverted expectation is met by the time running out.
    [self endWith:_fulfilled.count == _required.count ? XCTWaiterResultCompleted : XCTWaiterResultTimedOut];
    pthread_mutex_unlock(&hf_expectation_lock);
    for (XCTestExpectation *each in expectations) [each hf_stopObserving];
}

- (BOOL)isWaiting {
    pthread_mutex_lock(&hf_expectation_lock);
    BOOL isWaiting = _result == STILL_WAITING;
    pthread_mutex_unlock(&hf_expectation_lock);
    return isWaiting;
}

- (void)setWakeUp:(int)descriptor {
    pthread_mutex_lock(&hf_expectation_lock);
    _wakeUp = descriptor;
    pthread_mutex_unlock(&hf_expectation_lock);
}

- (void)receivedEvent:(void *)data type:(RunLoopEventType)type extra:(void *)extra forMode:(NSString *)mode {
    eventfd_t count;
    eventfd_read(_wakeUp, &count);
}

// This waiter, or an outer one that still waits and has less time.
- (XCTWaiter *)firstToTimeOut {
    XCTWaiter *first = self;
    for (XCTWaiter *each = _outer; each; each = each->_outer)
        if (each->_deadline < first->_deadline && [each isWaiting]) first = each;
    return first;
}

- (void)runLoopFor:(NSArray<XCTestExpectation *> *)expectations {
    NSMutableArray<XCTNSPredicateExpectation *> *predicates = [NSMutableArray array];
    for (id each in expectations)
        if ([each isKindOfClass:[XCTNSPredicateExpectation class]]) [predicates addObject:each];
    XCTWaiter *first;
    // Even a wait with no time left gives the run loop one turn.
    do {
        @autoreleasepool {
            for (XCTNSPredicateExpectation *each in predicates) [each hf_evaluate];
            if (![self isWaiting]) return;
            NSTimeInterval left = [self firstToTimeOut]->_deadline - hf_now();
            NSTimeInterval sleep = MIN(left, predicates.count ? PREDICATE_INTERVAL : LONGEST_SLEEP);
            [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode
                                   beforeDate:[NSDate dateWithTimeIntervalSinceNow:sleep]];
            first = [self firstToTimeOut];
        }
    } while (hf_now() < first->_deadline);
    if (first == self) return;
    _interrupter = first;
    pthread_mutex_lock(&hf_expectation_lock);
    [self endWith:XCTWaiterResultInterrupted];
    pthread_mutex_unlock(&hf_expectation_lock);
}

- (void)sleepFor:(NSArray<XCTestExpectation *> *)expectations {
    int wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wakeUp < 0) [NSException raise:NSGenericException format:@"cannot wait for expectations: %s", strerror(errno)];
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    void *event = (void *)(intptr_t)wakeUp;
    [loop addEvent:event type:ET_RDESC watcher:self forMode:NSDefaultRunLoopMode];
    [self setWakeUp:wakeUp];
    _outer = innermostWaiter;
    innermostWaiter = self;
    @try {
        [self runLoopFor:expectations];
    } @finally {
        innermostWaiter = _outer;
        _outer = nil;
        [self setWakeUp:-1];
        [loop removeEvent:event type:ET_RDESC forMode:NSDefaultRunLoopMode all:YES];
        close(wakeUp);
    }
}

- (void)tellDelegate {
    id<XCTWaiterDelegate> delegate = self.delegate;
    XCTestExpectation *last = _fulfilled.lastObject;
    switch (_result) {
    case XCTWaiterResultCompleted: break;
    case XCTWaiterResultTimedOut:
        if ([delegate respondsToSelector:@selector(waiter:didTimeoutWithUnfulfilledExpectations:)]) {
            NSMutableOrderedSet *unfulfilled = [NSMutableOrderedSet orderedSetWithArray:_required];
            [unfulfilled minusSet:[NSSet setWithArray:_fulfilled]];
            [delegate waiter:self didTimeoutWithUnfulfilledExpectations:unfulfilled.array];
        }
        break;
    case XCTWaiterResultIncorrectOrder:
        if ([delegate respondsToSelector:@selector
                      (waiter:fulfillmentDidViolateOrderingConstraintsForExpectation:requiredExpectation:)])
            [delegate waiter:self
                fulfillmentDidViolateOrderingConstraintsForExpectation:last
                                                   requiredExpectation:_required[_fulfilled.count - 1]];
        break;
    case XCTWaiterResultInvertedFulfillment:
        if ([delegate respondsToSelector:@selector(waiter:didFulfillInvertedExpectation:)])
            [delegate waiter:self didFulfillInvertedExpectation:last];
        break;
    case XCTWaiterResultInterrupted:
        if (_interrupter && [delegate respondsToSelector:@selector(nestedWaiter:wasInterruptedByTimedOutWaiter:)])
            [delegate nestedWaiter:self wasInterruptedByTimedOutWaiter:_interrupter];
        break;
    }
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)given
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
    NSArray *expectations = [given copy];
    [self begin:expectations enforceOrder:enforceOrder];
    _hf_timeout = seconds;
    _deadline = hf_now() + seconds;
    _interrupter = nil;
    _interruption = nil;
    @try {
        if ([self isWaiting]) [self sleepFor:expectations];
    } @finally {
        [self end:expectations];
    }
    if (_interruption) @throw _interruption;
    [self tellDelegate];
    return _result;
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds {
    return [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)enforceOrder {
    return [self waitForExpectations:expectations timeout:INFINITY enforceOrder:enforceOrder];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    return [self waitForExpectations:expectations enforceOrder:NO];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations timeout:seconds enforceOrder:enforceOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations timeout:seconds];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)enforceOrder {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations enforceOrder:enforceOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations];
}

@end
