// Every part of XCTest. A comment "fails: TEXT" says that its line must be reported with a message that has the text.
// test: flags --gnustep
#import <XCTest/XCTest.h>
#import <objc/runtime.h>

static void raise_boom(void) { [NSException raise:@"Boom" format:@"it broke"]; }

static int broken(void) {
    raise_boom();
    return 0;
}

static void later(void (^block)(void)) { dispatch_async(dispatch_get_main_queue(), block); }

@interface Assertions : XCTestCase
@end

@implementation Assertions

- (void)testHold {
    int count = 0;
    id object = [NSObject new];
    XCTAssert(++count, @"%d", ++count);
    XCTAssertEqual(++count, 2);
    XCTAssertTrue(0x100);
    XCTAssertFalse(0);
    XCTAssertNil(nil);
    XCTAssertNotNil(object);
    XCTAssertEqualObjects(nil, nil);
    XCTAssertEqualObjects((@[ @1, @2 ]), ([@[ @1, @2 ] mutableCopy]));
    XCTAssertNotEqualObjects(object, nil);
    XCTAssertIdentical(object, object);
    XCTAssertNotIdentical(object, self);
    XCTAssertNotEqual(1, 2);
    XCTAssertGreaterThan(2, 1);
    XCTAssertGreaterThanOrEqual(2, 2);
    XCTAssertLessThan(1, 2);
    XCTAssertLessThanOrEqual(2, 2);
    XCTAssertEqualWithAccuracy(1U, 3U, 2U);
    XCTAssertEqualWithAccuracy(INFINITY, INFINITY, 0);
    XCTAssertNotEqualWithAccuracy(NAN, NAN, 1);
    XCTAssertThrows(raise_boom());
    XCTAssertThrowsSpecific(raise_boom(), NSException);
    XCTAssertThrowsSpecificNamed(raise_boom(), NSException, @"Boom");
    XCTAssertNoThrow(count++);
    XCTAssertNoThrowSpecific(raise_boom(), NSString);
    XCTAssertNoThrowSpecificNamed(raise_boom(), NSException, @"Other");
    XCTAssertEqual(count, 3);
}

- (void)testBreak {
    int one = 1;
    id a = @"a", b = @"b";
    XCTFail();                                   // fails: failed
    XCTFail(@"%d%% of %@", 5, a);                // fails: failed - 5% of a
    XCTAssert(one % 1, "plain");                 // fails: ((one % 1) is true) failed - plain
    XCTAssertFalse(one);                         // fails: ((one) is false) failed
    XCTAssertNil(a);                             // fails: ((a) == nil) failed: "a"
    XCTAssertNotNil(nil);                        // fails: ((nil) != nil) failed
    XCTAssertEqualObjects(a, b);                 // fails: ((a) equal to (b)) failed: ("a") is not equal to ("b")
    XCTAssertNotEqualObjects(a, a);              // fails: ((a) not equal to (a)) failed: ("a") is equal to ("a")
    XCTAssertIdentical(a, b);                    // fails: ("a") is not identical to ("b")
    XCTAssertNotIdentical(a, a);                 // fails: ("a") is identical to ("a")
    XCTAssertEqual(one, -2L);                    // fails: ((one) equal to (-2L)) failed: ("1") is not equal to ("-2")
    XCTAssertEqual(0.1 + 0.2, 0.3);              // fails: ("0.30000000000000004") is not equal to ("0.3")
    XCTAssertNotEqual(100.0F, 100);              // fails: ("100") is equal to ("100")
    XCTAssertGreaterThan(1, 1);                  // fails: ("1") is not greater than ("1")
    XCTAssertGreaterThanOrEqual(1, 2);           // fails: ("1") is less than ("2")
    XCTAssertLessThan(1, 1);                     // fails: ("1") is not less than ("1")
    XCTAssertLessThanOrEqual(2, 1);              // fails: ("2") is greater than ("1")
    XCTAssertEqualWithAccuracy(NAN, 1, 9);       // fails: ("nan") is not equal to ("1") +/- ("9")
    XCTAssertNotEqualWithAccuracy(1, 2, 1);      // fails: ("1") is equal to ("2") +/- ("1")
    XCTAssertTrue(broken());                     // fails: is true) failed: throwing <NSException, "Boom"> "it broke"
    XCTAssertThrows(one);                        // fails: ((one) throws) failed
    XCTAssertThrowsSpecific(broken(), NSString); // fails: throws <NSString>) failed: throwing
    XCTAssertThrowsSpecificNamed(broken(), NSException, @"B");     // fails: throws <NSException, "B">) failed
    XCTAssertNoThrow(broken());                                    // fails: ((broken()) does not throw) failed
    XCTAssertNoThrowSpecific(broken(), NSException);               // fails: does not throw <NSException>) failed
    XCTAssertNoThrowSpecificNamed(broken(), NSException, @"Boom"); // fails: does not throw <NSException, "Boom">
}

- (void)testException {
    [[NSArray array] objectAtIndex:3]; // fails: failed: caught "NSRangeException"
}

- (void)testStop {
    self.continueAfterFailure = NO;
    XCTAssertNoThrow(XCTFail(@"first")); // fails: first
    XCTFail(@"not reached");
}

- (void)testStopInsideWait {
    self.continueAfterFailure = NO;
    later(^{
        XCTFail(@"in a callback"); // fails: in a callback
    });
    [self waitForExpectations:@[ [XCTestExpectation new] ]];
    XCTFail(@"not reached");
}

- (void)testOtherThread {
    XCTestExpectation *done = [self expectationWithDescription:@"done"];
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        XCTFail(@"elsewhere"); // fails: elsewhere
        [done fulfill];
    });
    [self waitForExpectations:@[ done ]];
}

- (void)testSkip {
    XCTSkipIf(NO);
    XCTSkipUnless(YES);
    XCTSkipUnless(NO, @"not %s", "today");
    XCTFail(@"not reached");
}

- (void)testExpectedFailures {
    XCTExpectFailureInBlock(@"known", ^{
        XCTFail(@"inside");
    });
    XCTExpectFailureWithOptions(@"flaky", XCTExpectedFailureOptions.nonStrictOptions);
}

- (void)testUnexpectedSuccess {
    XCTExpectedFailureOptions *options = [XCTExpectedFailureOptions new];
    options.issueMatcher = ^BOOL(XCTIssue *issue) {
        return issue.type == XCTIssueTypeThrownError;
    };
    XCTExpectFailureWithOptions(@"bug", options); // fails: Expected failure 'bug' but none recorded
    XCTFail(@"another kind");                     // fails: another kind
}

- (int)testIsNoTest {
    XCTFail(@"not reached");
    return 0;
}

@end

// Prints its steps.
@interface Steps : XCTestCase
@end

@implementation Steps

+ (void)setUp {
    printf("steps: +setUp");
}

+ (void)tearDown {
    printf("steps: +tearDown\n");
}

- (void)setUpWithCompletionHandler:(void (^)(NSError *))completion {
    later(^{
        printf("steps: async");
        completion(nil);
    });
}

- (BOOL)setUpWithError:(NSError **)error {
    printf(" error");
    return YES;
}

- (void)setUp {
    printf(" setUp");
}

- (void)testSteps {
    [self addTeardownBlock:^{
        printf(" first");
    }];
    [self addAsyncTeardownBlock:^(void (^completion)(NSError *)) {
        printf("steps: second");
        completion(nil);
    }];
    printf(" test");
    XCTSkip();
}

- (void)tearDown {
    printf(" tearDown");
}

- (BOOL)tearDownWithError:(NSError **)error {
    printf(" error");
    return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError *))completion {
    printf(" async\n");
    completion(nil);
}

@end

@interface BadSetUp : XCTestCase
@end

@implementation BadSetUp

- (BOOL)setUpWithError:(NSError **)error {
    if (error) *error = [NSError errorWithDomain:@"Disk" code:1 userInfo:nil];
    return NO;
}

- (void)testNeverRuns { // fails: setUpWithError: failed: caught error
    XCTFail(@"not reached");
}

@end

@interface Waits : XCTestCase
@property int level;
@end

@implementation Waits

- (XCTestExpectation *)named:(NSString *)name {
    return [[XCTestExpectation alloc] initWithDescription:name];
}

- (void)testFulfilled {
    XCTestExpectation *twice = [self expectationWithDescription:@"twice"];
    twice.expectedFulfillmentCount = 2;
    [self expectationForNotification:@"Rang"
                              object:self
                             handler:^BOOL(NSNotification *notification) {
                                 return notification.userInfo != nil;
                             }];
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@0];
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@2];
    [self keyValueObservingExpectationForObject:self
                                        keyPath:@"level"
                                        handler:^BOOL(id object, NSDictionary *change) {
                                            return [change[NSKeyValueChangeOldKey] isEqual:@1];
                                        }];
    [self expectationForPredicate:[NSPredicate predicateWithFormat:@"level == 2"] evaluatedWithObject:self handler:nil];
    [twice fulfill];
    later(^{
        self.level = 1;
        self.level = 2;
        [NSNotificationCenter.defaultCenter postNotificationName:@"Rang" object:self userInfo:@{}];
        [twice performSelector:@selector(fulfill) withObject:nil afterDelay:0.001];
    });
    __block BOOL wasHandled = NO;
    [self waitForExpectationsWithTimeout:30
                                 handler:^(NSError *error) {
                                     wasHandled = error == nil;
                                 }];
    XCTAssertTrue(wasHandled);
    XCTAssertThrowsSpecificNamed([twice fulfill], NSException, NSInternalInconsistencyException);
    XCTAssertThrows([self waitForExpectations:@[ twice ] timeout:1]);
    XCTAssertThrows([self waitForExpectationsWithTimeout:1 handler:nil]);
}

- (void)testResults {
    XCTestExpectation *never = [self named:@"never"], *first = [self named:@"first"], *second = [self named:@"second"];
    never.inverted = YES;
    [first fulfill];
    [second fulfill];
    XCTWaiter *waiter = [XCTWaiter new];
    NSArray *all = @[ first, never, second ];
    XCTAssertEqual([waiter waitForExpectations:all timeout:0.01 enforceOrder:YES], XCTWaiterResultCompleted);
    XCTAssertEqualObjects(waiter.fulfilledExpectations, (@[ first, second ]));

    __block XCTWaiterResult inner = 0;
    later(^{
        inner = [XCTWaiter waitForExpectations:@[ [self named:@"inner"] ]];
    });
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ [self named:@"outer"] ] timeout:0.01], XCTWaiterResultTimedOut);
    XCTAssertEqual(inner, XCTWaiterResultInterrupted);
}

- (void)testFailures {
    XCTestExpectation *a = [self named:@"a"], *b = [self named:@"b"], *c = [self named:@"c"], *d = [self named:@"d"];
    c.inverted = YES;
    d.expectedFulfillmentCount = 2;
    for (XCTestExpectation *each in @[ b, a, c, d ]) [each fulfill];
    [self waitForExpectations:@[ a, b ] enforceOrder:YES]; // fails: requires 'a', actually fulfilled 'b'
    [self waitForExpectations:@[ c ] timeout:30];          // fails: Fulfilled inverted expectation "c".
    [self waitForExpectations:@[ d ] timeout:0.01];        // fails: 0.01 seconds, with unfulfilled expectations: "d".
}

- (void)testUnwaited { // fails: Failed due to unwaited expectation 'lost'.
    [self expectationWithDescription:@"lost"];
}

@end

@interface Measures : XCTestCase
@end

@implementation Measures

- (void)testCounts {
    __block int count = 0;
    [self measureBlock:^{
        count++;
    }];
    XCTAssertEqual(count, 10);
    XCTMeasureOptions *options = XCTMeasureOptions.defaultOptions;
    options.iterationCount = 2;
    options.invocationOptions = XCTMeasurementInvocationManuallyStart;
    [self measureWithMetrics:@[ [XCTClockMetric new], [XCTCPUMetric new], [XCTMemoryMetric new] ]
                     options:options
                       block:^{
                           [self startMeasuring];
                           count++;
                       }];
    XCTAssertEqual(count, 13);
    XCTAssertThrows([self startMeasuring]);
    [XCTContext runActivityNamed:@"Last step"
                           block:^(id<XCTActivity> activity) {
                               XCTAssertEqualObjects(activity.name, @"Last step");
                           }];
}

@end

// Its tests are made at run time, with an argument each.
@interface Generated : XCTestCase
@end

@implementation Generated

+ (NSArray<NSInvocation *> *)testInvocations {
    NSMutableArray *invocations = [NSMutableArray array];
    for (int number = 2; number <= 3; number++) {
        NSMethodSignature *signature = [self instanceMethodSignatureForSelector:@selector(isEven:)];
        NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
        invocation.selector = @selector(isEven:);
        [invocation setArgument:&number atIndex:2];
        [invocations addObject:invocation];
    }
    return invocations;
}

- (void)isEven:(int)number {
    XCTAssertEqual(number % 2, 0); // fails: ("1") is not equal to ("0")
}

@end

@interface Unlisted : XCTestCase
@end

@implementation Unlisted

+ (void)load {
    SEL selector = sel_registerName("allSubclasses");
    Method method = class_getClassMethod(XCTestCase.class, selector);
    NSArray *(*original)(Class, SEL) = (NSArray * (*)(Class, SEL)) method_getImplementation(method);
    method_setImplementation(method, imp_implementationWithBlock(^(Class receiver) {
                                 NSMutableArray *classes = [original(receiver, selector) mutableCopy];
                                 [classes removeObject:self];
                                 return classes;
                             }));
}

- (void)testNeverFound {
    XCTFail();
}

@end

// Only runs when another test runs it.
@interface Hidden : XCTestCase
@end

@implementation Hidden

+ (XCTestSuite *)defaultTestSuite {
    return [XCTestSuite testSuiteWithName:@"Nothing"];
}

- (void)testFails {
    XCTFail(@"on purpose");
    raise_boom();
}

@end

// Sees failures as matcher and mocking libraries do.
@interface Hooks : XCTestCase <XCTestObservation>
@property NSMutableArray<NSString *> *seen;
@end

@implementation Hooks

- (void)setUp {
    self.seen = [NSMutableArray array];
}

- (void)recordIssue:(XCTIssue *)issue {
    [self.seen addObject:@"issue"];
    [super recordIssue:issue];
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)file
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected {
    [self.seen addObject:@"description"];
    if (![description hasSuffix:@"swallow"])
        [super recordFailureWithDescription:description inFile:file atLine:line expected:expected];
}

- (void)testEachOverrideSeesEachFailureOnce {
    XCTFail(@"swallow");
    [self recordFailureWithDescription:@"old" inFile:@__FILE__ atLine:__LINE__ expected:YES]; // fails: old
    _XCTRegisterFailure(self, @"custom", @"%d", 1);                                           // fails: custom - 1
    XCTAssertEqualObjects([self.seen componentsJoinedByString:@" "],
                          @"issue description description issue issue description");
}

- (void)testCaseWillStart:(XCTestCase *)testCase {
    [self.seen addObject:testCase.name];
}

- (void)testCase:(XCTestCase *)testCase
    didFailWithDescription:(NSString *)text
                    inFile:(NSString *)file
                    atLine:(NSUInteger)line {
    [self.seen addObject:text];
}

- (void)testObservers {
    XCTestSuite *suite = [XCTestSuite testSuiteForTestCaseWithName:@"Hidden/testFails"];
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:self];
    [suite runTest];
    [XCTestObservationCenter.sharedTestObservationCenter removeTestObserver:self];
    NSArray *wanted = @[ @"-[Hidden testFails]", @"failed - on purpose", @"failed: caught \"Boom\", \"it broke\"" ];
    XCTAssertEqualObjects(self.seen, wanted);
    XCTAssertEqual(suite.testRun.executionCount, 1U);
    XCTAssertEqual(suite.testRun.failureCount, 1U);
    XCTAssertEqual(suite.testRun.unexpectedExceptionCount, 1U);
    XCTAssertFalse(suite.testRun.hasSucceeded);
}

@end
