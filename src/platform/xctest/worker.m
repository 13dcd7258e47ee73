#import "worker.h"

#import "channel.h"
#import "internal.h"
#import "place.h"

// Text that is not valid Unicode has no UTF-8 form, and a zero would end a field.
static const char *field_from(NSString *text) {
    NSMutableData *bytes = [[text ?: @"" dataUsingEncoding:NSUTF8StringEncoding allowLossyConversion:YES] mutableCopy];
    if (!bytes) return "(text that is not valid Unicode)";
    char *characters = bytes.mutableBytes;
    for (NSUInteger i = 0; i < bytes.length; i++)
        if (characters[i] == '\0') characters[i] = ' ';
    [bytes appendBytes:"" length:1];
    __autoreleasing NSData *kept = bytes;
    return kept.bytes;
}

// A whole number reads the same in whatever locale a test has chosen.
static void send_duration(EventKind kind, NSTimeInterval seconds) {
    char microseconds[32];
    snprintf(microseconds, sizeof microseconds, "%.0f", MIN(seconds, INT_MAX) * 1e6);
    HF_SEND(kind, microseconds);
}

static NSString *name_of(XCTest *test) {
    return test.name.length ? @(field_from(test.name)) : NSStringFromClass([test class]);
}

static void each_leaf(XCTest *test, XCT_NOESCAPE void (^visit)(XCTest *leaf)) {
    if (![test isKindOfClass:[XCTestSuite class]]) {
        visit(test);
        return;
    }
    for (XCTest *each in ((XCTestSuite *)test).tests) each_leaf(each, visit);
}

static void keep_only(XCTestSuite *suite, NSDictionary<NSValue *, NSString *> *wanted) {
    [suite hf_removeTestsWhere:^BOOL(XCTest *test) {
        if (![test isKindOfClass:[XCTestSuite class]]) return !wanted[[NSValue valueWithNonretainedObject:test]];
        keep_only((XCTestSuite *)test, wanted);
        return test.testCaseCount == 0;
    }];
}

@interface HFWorkerSuite () <HFTestObservation>
// The tests of the present request, and their positions in it. Tests that these run themselves are not reported.
@property NSDictionary<NSValue *, NSString *> *positions;
@property XCTestCase *runningTest;
@end

@implementation HFWorkerSuite {
    NSMutableDictionary<NSString *, XCTestSuite *> *_suites; // by the name of the class
    NSMutableArray<NSString *> *_classNames;
}

- (void)findTests {
    _suites = [NSMutableDictionary dictionary];
    _classNames = [NSMutableArray array];
    for (Class each in [XCTestCase allSubclasses]) {
        @autoreleasepool {
            XCTestSuite *suite = [each defaultTestSuite];
            if (suite.testCaseCount == 0) continue;
            [_classNames addObject:NSStringFromClass(each)];
            _suites[NSStringFromClass(each)] = suite;
        }
    }
}

- (NSArray<XCTest *> *)tests {
    NSMutableArray *suites = [NSMutableArray array];
    for (NSString *name in _classNames)
        if (_suites[name]) [suites addObject:_suites[name]];
    return suites;
}

#pragma mark Requests

- (void)sendPlan {
    for (NSString *className in _classNames) {
        HF_SEND(EVENT_PLAN_SUITE, field_from(className), field_from(_suites[className].name));
        each_leaf(_suites[className], ^(XCTest *test) {
            HF_SEND(EVENT_PLAN_TEST, name_of(test).UTF8String);
        });
    }
}

// Tests go by name, since a suite may be in another order in each process. Several may have one name.
- (NSDictionary<NSValue *, NSString *> *)receiveTestsOf:(XCTestSuite *)suite {
    NSMutableDictionary<NSString *, NSMutableArray<XCTest *> *> *byName = [NSMutableDictionary dictionary];
    each_leaf(suite, ^(XCTest *test) {
        NSString *name = name_of(test);
        if (!byName[name]) byName[name] = [NSMutableArray array];
        [byName[name] addObject:test];
    });
    NSMutableArray<NSString *> *names = [NSMutableArray array];
    for (const char *name; (name = hf_channel_receive());) [names addObject:@(name)];
    // After a crash, the tests of one name that remain to be run are the last ones.
    NSMutableDictionary *positions = [NSMutableDictionary dictionary];
    for (NSUInteger position = names.count; position-- > 0;) {
        NSMutableArray<XCTest *> *tests = byName[names[position]];
        if (tests.count == 0) continue;
        positions[[NSValue valueWithNonretainedObject:tests.lastObject]] = @(position).stringValue;
        [tests removeLastObject];
    }
    return positions;
}

- (void)runRequestedSuite:(XCTestSuiteRun *)run {
    NSString *className = @(hf_channel_receive());
    XCTestSuite *suite = _suites[className];
    self.positions = [self receiveTestsOf:suite];
    keep_only(suite, self.positions);
    [suite runTest];
    if (suite.testRun) [run addTestRun:suite.testRun];
    self.positions = nil;
    if (_releasesTests) [_suites removeObjectForKey:className];
}

- (void)hf_performTests:(XCTestSuiteRun *)run {
    for (;;) {
        hf_channel_send(EVENT_READY, (const char *const[]){NULL});
        const char *request = hf_channel_receive();
        if (!request) return;
        @autoreleasepool {
            if (strcmp(request, REQUEST_RUN) == 0) {
                [self runRequestedSuite:run];
            } else {
                hf_channel_receive();
                [self sendPlan];
            }
        }
    }
}

#pragma mark Events

- (NSString *)positionOf:(XCTest *)test {
    return self.positions[[NSValue valueWithNonretainedObject:test]];
}

- (void)send:(EventKind)kind issue:(XCTIssue *)issue message:(NSString *)message from:(XCTest *)test {
    XCTestCase *running = self.runningTest;
    BOOL isSuite = [test isKindOfClass:[XCTestSuite class]];
    // Work that a test left behind may fail later, and that must not be lost.
    BOOL isLate = !isSuite && test != running && test.testRun.stopDate;
    if (running && test != running && !isLate) return;
    if (isLate) message = _XCTFormat(@"%@ (recorded by %@ after it had finished)", message, test.name ?: @"a test");
    @autoreleasepool {
        HfPlace place = hf_place_of(issue.sourceCodeContext, test);
        HF_SEND(kind, place.file, field_from(@(place.line).stringValue), field_from(message));
    }
}

- (void)sendFailure:(XCTIssue *)issue from:(XCTest *)test {
    EventKind kind = issue.hf_isAssertion ? EVENT_FAILURE : EVENT_UNEXPECTED_FAILURE;
    [self send:kind issue:issue message:issue.compactDescription from:test];
}

- (void)testCaseWillStart:(XCTestCase *)testCase {
    NSString *position = [self positionOf:testCase];
    if (!position || self.runningTest) return;
    self.runningTest = testCase;
    HF_SEND(EVENT_STARTED, position.UTF8String);
}

- (void)testCaseDidFinish:(XCTestCase *)testCase {
    if (testCase != self.runningTest) return;
    send_duration(EVENT_FINISHED, testCase.testRun.totalDuration);
    self.runningTest = nil;
}

- (void)hf_testCaseDidSetTimeLimit:(XCTestCase *)testCase {
    if (testCase == self.runningTest) send_duration(EVENT_TIME_LIMIT, testCase.executionTimeAllowance);
}

- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue {
    [self sendFailure:issue from:testCase];
}

- (void)testSuite:(XCTestSuite *)testSuite didRecordIssue:(XCTIssue *)issue {
    [self sendFailure:issue from:testSuite];
}

- (void)testCase:(XCTestCase *)testCase didRecordExpectedFailure:(XCTExpectedFailure *)expected {
    NSString *message =
        _XCTFormat(@"%@ (%@)", expected.issue.compactDescription, expected.failureReason ?: @"no reason given");
    [self send:EVENT_EXPECTED_FAILURE issue:expected.issue message:message from:testCase];
}

- (void)hf_test:(XCTest *)test didRecordSkip:(XCTIssue *)skip {
    [self send:EVENT_SKIP issue:skip message:skip.compactDescription from:test];
}

@end
