// One test: how it is found, the steps of its run, and the way of a failure to its run.
#import "internal.h"

#import <objc/runtime.h>

static const NSTimeInterval DEFAULT_TIME_ALLOWANCE = 600;

static pthread_mutex_t currentLock = PTHREAD_MUTEX_INITIALIZER;
static XCTestCase *currentTest;

XCTestCase *_XCTCurrentTestCase(void) {
    pthread_mutex_lock(&currentLock);
    XCTestCase *test = currentTest;
    pthread_mutex_unlock(&currentLock);
    return test;
}

// Returns the previous one.
static XCTestCase *make_current(XCTestCase *test) {
    pthread_mutex_lock(&currentLock);
    XCTestCase *previous = currentTest;
    currentTest = test;
    pthread_mutex_unlock(&currentLock);
    return previous;
}

static BOOL is_test_method(Method method) {
    if (strncmp(sel_getName(method_getName(method)), "test", strlen("test")) != 0) return NO;
    char returned[2];
    method_getReturnType(method, returned, sizeof returned);
    return method_getNumberOfArguments(method) == 2 && returned[0] == _C_VOID;
}

static NSInvocation *invocation_of(Class testClass, SEL selector) {
    NSMethodSignature *signature = [testClass instanceMethodSignatureForSelector:selector];
    if (!signature) return nil;
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = selector;
    return invocation;
}

// Each of the two methods that record a failure calls the other, so that an override of either sees it. These say which
// of them the thread has been through for the failure at hand.
static _Thread_local __unsafe_unretained XCTIssue *issueBeingRecorded;
static _Thread_local BOOL isRecordingDescription;

@implementation XCTestCase {
    NSMutableArray<void (^)(void)> *_hf_teardownBlocks; // its own lock
    NSThread *_hf_thread;                               // while the test runs
    BOOL _hf_stopsAtFailure;
    NSTimeInterval _hf_timeAllowance;
}

+ (instancetype)testCaseWithInvocation:(NSInvocation *)invocation {
    return [[self alloc] initWithInvocation:invocation];
}

+ (instancetype)testCaseWithSelector:(SEL)selector {
    return [self instancesRespondToSelector:selector] ? [[self alloc] initWithSelector:selector] : nil;
}

- (instancetype)init {
    self = [super init];
    _hf_teardownBlocks = [NSMutableArray array];
    _hf_expectations = [NSMutableArray array];
    return self;
}

// This goes through -init, which tests override to set their ivars.
- (instancetype)initWithInvocation:(NSInvocation *)invocation {
    self = [self init];
    _invocation = invocation;
    return self;
}

- (instancetype)initWithSelector:(SEL)selector {
    return [self initWithInvocation:invocation_of([self class], selector)];
}

+ (NSArray<NSInvocation *> *)testInvocations {
    NSMutableSet<NSString *> *names = [NSMutableSet set];
    for (Class each = self; each != [XCTest class]; each = class_getSuperclass(each)) {
        unsigned count = 0;
        Method *methods = class_copyMethodList(each, &count);
        for (unsigned i = 0; i < count; i++)
            if (is_test_method(methods[i])) [names addObject:NSStringFromSelector(method_getName(methods[i]))];
        free((void *)methods);
    }
    NSMutableArray *invocations = [NSMutableArray array];
    for (NSString *name in [names.allObjects sortedArrayUsingSelector:@selector(caseInsensitiveCompare:)])
        [invocations addObject:invocation_of(self, NSSelectorFromString(name))];
    return invocations;
}

+ (XCTestSuite *)defaultTestSuite {
    return [XCTestSuite testSuiteForTestCaseClass:self];
}

+ (void)setUp {
}

+ (void)tearDown {
}

- (NSUInteger)testCaseCount {
    return 1;
}

- (Class)testRunClass {
    return [XCTestCaseRun class];
}

- (NSString *)name {
    SEL selector = self.invocation.selector;
    return [NSString
        stringWithFormat:@"-[%@ %@]", NSStringFromClass([self class]), selector ? NSStringFromSelector(selector) : nil];
}

- (NSString *)description {
    return self.name;
}

- (BOOL)continueAfterFailure {
    return !_hf_stopsAtFailure;
}

- (void)setContinueAfterFailure:(BOOL)continueAfterFailure {
    _hf_stopsAtFailure = !continueAfterFailure;
}

- (NSTimeInterval)executionTimeAllowance {
    return _hf_timeAllowance > 0 ? _hf_timeAllowance : DEFAULT_TIME_ALLOWANCE;
}

- (void)setExecutionTimeAllowance:(NSTimeInterval)seconds {
    _hf_timeAllowance = seconds;
    [self hf_announceTimeLimit];
}

- (void)hf_announceTimeLimit {
    if (_hf_timeAllowance <= 0) return;
    hf_notify(@selector(hf_testCaseDidSetTimeLimit:), ^(id<HFTestObservation> observer) {
        [observer hf_testCaseDidSetTimeLimit:self];
    });
}

#pragma mark Running

// Returns whether the step ran to its end.
- (BOOL)hf_step:(XCT_NOESCAPE void (^)(void))step {
    __block BOOL hasEnded = NO;
    hf_catch_issue(
        ^{
            step();
            hasEnded = YES;
        },
        ^(XCTIssue *issue) {
            [self recordIssue:issue];
        });
    return hasEnded;
}

- (void)hf_failWithError:(NSError *)error in:(NSString *)step {
    NSString *description = [NSString stringWithFormat:@"%@ failed: caught error: \"%@\"", step, error];
    XCTMutableIssue *issue = [[XCTMutableIssue alloc] initWithType:XCTIssueTypeThrownError
                                                compactDescription:description];
    issue.associatedError = error;
    [self recordIssue:[issue copy]];
    [self hf_interrupt];
}

// Runs the run loop until the step calls its completion handler, if it has not done so by the time that it returns.
- (void)hf_await:(NSString *)name step:(XCT_NOESCAPE void (^)(void (^completion)(NSError *)))step {
    XCTestExpectation *completed = [[XCTestExpectation alloc] initWithDescription:name];
    __block NSError *failure = nil;
    step(^(NSError *error) {
        failure = error;
        [completed fulfill];
    });
    [XCTWaiter waitForExpectations:@[ completed ]];
    if (failure) [self hf_failWithError:failure in:name];
}

- (void)addTeardownBlock:(void (^)(void))block {
    @synchronized(_hf_teardownBlocks) {
        [_hf_teardownBlocks addObject:[block copy]];
    }
}

- (void)addAsyncTeardownBlock:(void (^)(void (^)(NSError *)))block {
    __weak XCTestCase *test = self;
    [self addTeardownBlock:^{
        [test hf_await:@"A teardown block" step:block];
    }];
}

- (void (^)(void))hf_takeTeardownBlock {
    @synchronized(_hf_teardownBlocks) {
        void (^block)(void) = _hf_teardownBlocks.lastObject;
        if (block) [_hf_teardownBlocks removeLastObject];
        return block;
    }
}

- (void)hf_setUp {
    [self hf_await:@"setUpWithCompletionHandler:"
              step:^(void (^completion)(NSError *)) {
                  [self setUpWithCompletionHandler:completion];
              }];
    NSError *error = nil;
    if (![self setUpWithError:&error]) [self hf_failWithError:error in:@"setUpWithError:"];
    [self setUp];
}

- (void)hf_tearDown {
    for (void (^block)(void); (block = [self hf_takeTeardownBlock]);) [self hf_step:block];
    [self hf_step:^{
        [self tearDown];
    }];
    [self hf_step:^{
        NSError *error = nil;
        if (![self tearDownWithError:&error]) [self hf_failWithError:error in:@"tearDownWithError:"];
    }];
    [self hf_step:^{
        [self hf_await:@"tearDownWithCompletionHandler:"
                  step:^(void (^completion)(NSError *)) {
                      [self tearDownWithCompletionHandler:completion];
                  }];
    }];
}

- (void)invokeTest {
    // One pool spans the steps, since a test without ARC may keep in an ivar what its -setUp autoreleased. It ends
    // within the test, since its objects may record failures as they die.
    @autoreleasepool {
        BOOL hasEnded = [self hf_step:^{
            [self hf_setUp];
            [self.invocation invokeWithTarget:self];
        }];
        [self hf_tearDown];
        // A test that was cut short had no chance to wait.
        NSString *complaint = [self hf_abandonExpectations];
        if (complaint && hasEnded)
            [self hf_step:^{
                [self hf_fail:complaint];
            }];
    }
}

- (void)performTest:(XCTestRun *)run {
    self.testRun = run;
    _hf_thread = NSThread.currentThread;
    XCTestCase *outer = make_current(self);
    [run start];
    [self hf_announceTimeLimit];
    [self hf_step:^{
        [self invokeTest];
    }];
    _hf_thread = nil;
    [run stop];
    make_current(outer);
}

#pragma mark Failures

- (void)hf_interrupt {
    if (_hf_thread != NSThread.currentThread) return;
    NSException *interruption =
        [[_XCTestCaseInterruptionException alloc] initWithName:@"_XCTestCaseInterruptionException"
                                                        reason:@"Interrupting test"
                                                      userInfo:nil];
    if (![XCTWaiter hf_interruptWithException:interruption]) @throw interruption;
}

- (void)hf_fail:(NSString *)description {
    [self recordIssue:[XCTIssue hf_issueWithDescription:description file:nil line:0 expected:YES]];
}

- (void)hf_deliverIssue:(XCTIssue *)issue {
    // An instance that is not being run, but serves a test as a helper, fails that test.
    XCTestRun *run = self.testRun ?: _XCTCurrentTestCase().testRun ?: hf_current_suite().testRun;
    [run recordIssue:issue];
    if (!self.continueAfterFailure) [self hf_interrupt];
}

- (void)recordIssue:(XCTIssue *)issue {
    if (isRecordingDescription) {
        [self hf_deliverIssue:issue];
        return;
    }
    XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
    XCTIssue *outer = issueBeingRecorded;
    issueBeingRecorded = issue;
    @try {
        [self recordFailureWithDescription:issue.compactDescription
                                    inFile:location.hf_path ?: @""
                                    atLine:(NSUInteger)location.lineNumber
                                  expected:issue.hf_isAssertion];
    } @finally {
        issueBeingRecorded = outer;
    }
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    XCTIssue *issue = [XCTIssue hf_issueWithDescription:description file:filePath line:lineNumber expected:expected];
    if (issueBeingRecorded) {
        // An override may have changed the description or the place, but cannot pass on the rest.
        XCTMutableIssue *merged = [issueBeingRecorded mutableCopy];
        merged.compactDescription = description;
        if (filePath.length) merged.sourceCodeContext = issue.sourceCodeContext;
        [self hf_deliverIssue:[merged copy]];
        return;
    }
    BOOL wasRecording = isRecordingDescription;
    isRecordingDescription = YES;
    @try {
        if (wasRecording)
            [self hf_deliverIssue:issue];
        else
            [self recordIssue:issue];
    } @finally {
        isRecordingDescription = wasRecording;
    }
}

// Not documented, but test frameworks report the exceptions that they catch with it.
- (void)_recordUnexpectedFailureWithDescription:(NSString *)description exception:(NSException *)exception {
    XCTMutableIssue *issue = [[XCTIssue hf_issueWithException:exception] mutableCopy];
    if (description) issue.compactDescription = description;
    [self recordIssue:[issue copy]];
}

@end
