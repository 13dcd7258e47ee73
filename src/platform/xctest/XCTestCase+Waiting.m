// The expectations that a test case makes, and the failures that its waits record.
#import "internal.h"

static NSString *listed(NSArray<XCTestExpectation *> *expectations, NSString *quote) {
    NSMutableArray *names = [NSMutableArray array];
    for (XCTestExpectation *each in expectations)
        [names addObject:[NSString stringWithFormat:@"%@%@%@", quote, each.expectationDescription, quote]];
    return [names componentsJoinedByString:@", "];
}

@implementation XCTestCase (HFWaiting)

// Empties the list, and returns those of its expectations that nothing has waited for.
- (NSArray<XCTestExpectation *> *)hf_takeExpectations {
    NSArray *all;
    @synchronized(self.hf_expectations) {
        all = [self.hf_expectations copy];
        [self.hf_expectations removeAllObjects];
    }
    NSMutableArray *unwaited = [NSMutableArray array];
    pthread_mutex_lock(&hf_expectation_lock);
    for (XCTestExpectation *each in all)
        if (!each.hf_hasBeenAwaited) [unwaited addObject:each];
    pthread_mutex_unlock(&hf_expectation_lock);
    return unwaited;
}

- (NSString *)hf_abandonExpectations {
    NSArray<XCTestExpectation *> *unwaited = [self hf_takeExpectations];
    if (unwaited.count == 0) return nil;
    for (XCTestExpectation *each in unwaited) [each hf_stopObserving];
    return [NSString stringWithFormat:@"Failed due to unwaited expectation%s %@.", unwaited.count == 1 ? "" : "s",
                                      listed(unwaited, @"'")];
}

@end

@implementation XCTestCase (AsynchronousTesting)

- (XCTestExpectation *)hf_addExpectation:(XCTestExpectation *)expectation {
    @synchronized(self.hf_expectations) {
        [self.hf_expectations addObject:expectation];
    }
    return expectation;
}

- (XCTestExpectation *)expectationWithDescription:(NSString *)description {
    XCTestExpectation *expectation = [[XCTestExpectation alloc] initWithDescription:description];
    expectation.assertForOverFulfill = YES;
    return [self hf_addExpectation:expectation];
}

- (XCTestExpectation *)expectationForNotification:(NSString *)notificationName
                                           object:(id)object
                               notificationCenter:(NSNotificationCenter *)notificationCenter
                                          handler:(XCNotificationExpectationHandler)handler {
    XCTNSNotificationExpectation *expectation = [[XCTNSNotificationExpectation alloc] initWithName:notificationName
                                                                                            object:object
                                                                                notificationCenter:notificationCenter];
    expectation.handler = handler;
    return [self hf_addExpectation:expectation];
}

- (XCTestExpectation *)expectationForNotification:(NSString *)notificationName
                                           object:(id)object
                                          handler:(XCNotificationExpectationHandler)handler {
    return [self expectationForNotification:notificationName
                                     object:object
                         notificationCenter:NSNotificationCenter.defaultCenter
                                    handler:handler];
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(id)expectedValue {
    return [self hf_addExpectation:[[XCTKVOExpectation alloc] initWithKeyPath:keyPath
                                                                       object:object
                                                                expectedValue:expectedValue]];
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(XCKeyValueObservingExpectationHandler)handler {
    XCTKVOExpectation *expectation = [[XCTKVOExpectation alloc] initWithKeyPath:keyPath object:object];
    expectation.handler = handler;
    return [self hf_addExpectation:expectation];
}

- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(id)object
                                       handler:(XCPredicateExpectationHandler)handler {
    XCTNSPredicateExpectation *expectation = [[XCTNSPredicateExpectation alloc] initWithPredicate:predicate
                                                                                           object:object];
    expectation.handler = handler;
    return [self hf_addExpectation:expectation];
}

- (void)waitForExpectationsWithTimeout:(NSTimeInterval)timeout handler:(XCWaitCompletionHandler)handler {
    XCTWaiter *waiter = [[XCTWaiter alloc] initWithDelegate:self];
    XCTWaiterResult result = [waiter waitForExpectations:[self hf_takeExpectations] timeout:timeout];
    if (!handler) return;
    XCTestErrorCode code =
        result == XCTWaiterResultTimedOut ? XCTestErrorCodeTimeoutWhileWaiting : XCTestErrorCodeFailureWhileWaiting;
    handler(result == XCTWaiterResultCompleted ? nil
                                               : [NSError errorWithDomain:XCTestErrorDomain code:code userInfo:nil]);
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder {
    [[[XCTWaiter alloc] initWithDelegate:self] waitForExpectations:expectations
                                                           timeout:seconds
                                                      enforceOrder:enforceOrder];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds {
    [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)enforceOrder {
    [self waitForExpectations:expectations timeout:INFINITY enforceOrder:enforceOrder];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    [self waitForExpectations:expectations enforceOrder:NO];
}

- (void)waiter:(XCTWaiter *)waiter didTimeoutWithUnfulfilledExpectations:(NSArray<XCTestExpectation *> *)unfulfilled {
    [self hf_fail:_XCTFormat(
                      @"Asynchronous wait failed: Exceeded timeout of %g seconds, with unfulfilled expectations: %@.",
                      waiter.hf_timeout, listed(unfulfilled, @"\""))];
}

- (void)waiter:(XCTWaiter *)waiter
    fulfillmentDidViolateOrderingConstraintsForExpectation:(XCTestExpectation *)expectation
                                       requiredExpectation:(XCTestExpectation *)requiredExpectation {
    [self
        hf_fail:_XCTFormat(
                    @"Failed due to expectation fulfilled in incorrect order: requires '%@', actually fulfilled '%@'.",
                    requiredExpectation, expectation)];
}

- (void)waiter:(XCTWaiter *)waiter didFulfillInvertedExpectation:(XCTestExpectation *)expectation {
    [self hf_fail:_XCTFormat(@"Fulfilled inverted expectation \"%@\".", expectation)];
}

- (void)nestedWaiter:(XCTWaiter *)waiter wasInterruptedByTimedOutWaiter:(XCTWaiter *)outerWaiter {
    [self hf_fail:@"Asynchronous wait failed: Interrupted by the timeout of an enclosing wait."];
}

@end
