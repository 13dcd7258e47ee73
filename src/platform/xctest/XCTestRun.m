// Runs count what happens to a test, and tell the observers.
#import "internal.h"

#include <stdatomic.h>

@implementation XCTestRun {
    NSTimeInterval _startTime;
    // Any thread may record an issue.
    _Atomic NSUInteger _failures, _exceptions;
    _Atomic BOOL _wasSkipped;
}

+ (instancetype)testRunWithTest:(XCTest *)test {
    return [[self alloc] initWithTest:test];
}

- (instancetype)initWithTest:(XCTest *)test {
    self = [super init];
    _test = test;
    _testCaseCount = test.testCaseCount;
    return self;
}

- (void)start {
    _startDate = [NSDate date];
    _startTime = hf_now();
}

- (void)stop {
    _totalDuration = hf_now() - _startTime;
    _stopDate = [NSDate date];
}

- (NSTimeInterval)testDuration {
    return self.totalDuration;
}

- (NSUInteger)executionCount {
    return _stopDate ? 1 : 0;
}

- (NSUInteger)skipCount {
    return _wasSkipped ? 1 : 0;
}

- (NSUInteger)failureCount {
    return _failures;
}

- (NSUInteger)unexpectedExceptionCount {
    return _exceptions;
}

- (NSUInteger)totalFailureCount {
    return self.failureCount + self.unexpectedExceptionCount;
}

- (BOOL)hasSucceeded {
    return _stopDate && self.totalFailureCount == 0;
}

- (BOOL)hasBeenSkipped {
    return _wasSkipped;
}

- (void)recordIssue:(XCTIssue *)issue {
    atomic_fetch_add(issue.hf_isAssertion ? &_failures : &_exceptions, 1);
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    [self recordIssue:[XCTIssue hf_issueWithDescription:description file:filePath line:lineNumber expected:expected]];
}

- (void)hf_recordSkip:(XCTIssue *)skip {
    _wasSkipped = YES;
    hf_notify(@selector(hf_test:didRecordSkip:), ^(id<HFTestObservation> observer) {
        [observer hf_test:self.test didRecordSkip:skip];
    });
}

@end

@implementation XCTestCaseRun

- (instancetype)initWithTest:(XCTest *)test {
    self = [super initWithTest:test];
    _hf_expectedFailures = [HFExpectedFailures new];
    return self;
}

- (void)start {
    hf_notify(@selector(testCaseWillStart:), ^(id<HFTestObservation> observer) {
        [observer testCaseWillStart:(XCTestCase *)self.test];
    });
    [super start];
}

- (void)stop {
    for (XCTIssue *unmatched in [_hf_expectedFailures finish]) [self recordIssue:unmatched];
    [super stop];
    hf_notify(@selector(testCaseDidFinish:), ^(id<HFTestObservation> observer) {
        [observer testCaseDidFinish:(XCTestCase *)self.test];
    });
}

- (void)recordIssue:(XCTIssue *)issue {
    XCTestCase *test = (XCTestCase *)self.test;
    XCTExpectedFailure *expected = [_hf_expectedFailures match:issue];
    if (expected) {
        hf_notify(@selector(testCase:didRecordExpectedFailure:), ^(id<HFTestObservation> observer) {
            [observer testCase:test didRecordExpectedFailure:expected];
        });
        return;
    }
    [super recordIssue:issue];
    hf_notify(@selector(testCase:didRecordIssue:), ^(id<HFTestObservation> observer) {
        [observer testCase:test didRecordIssue:issue];
    });
    hf_notify(@selector(testCase:didFailWithDescription:inFile:atLine:), ^(id<HFTestObservation> observer) {
        if ([observer respondsToSelector:@selector(testCase:didRecordIssue:)]) return;
        XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
        [observer testCase:test
            didFailWithDescription:issue.compactDescription
                            inFile:location.hf_path
                            atLine:(NSUInteger)location.lineNumber];
    });
}

@end

@implementation XCTestSuiteRun {
    NSMutableArray<XCTestRun *> *_runs;
}

- (instancetype)initWithTest:(XCTest *)test {
    self = [super initWithTest:test];
    _runs = [NSMutableArray array];
    return self;
}

- (NSArray<XCTestRun *> *)testRuns {
    return [_runs copy];
}

- (void)addTestRun:(XCTestRun *)testRun {
    [_runs addObject:testRun];
}

- (void)start {
    hf_notify(@selector(testSuiteWillStart:), ^(id<HFTestObservation> observer) {
        [observer testSuiteWillStart:(XCTestSuite *)self.test];
    });
    [super start];
}

- (void)stop {
    [super stop];
    hf_notify(@selector(testSuiteDidFinish:), ^(id<HFTestObservation> observer) {
        [observer testSuiteDidFinish:(XCTestSuite *)self.test];
    });
}

- (void)recordIssue:(XCTIssue *)issue {
    XCTestSuite *suite = (XCTestSuite *)self.test;
    [super recordIssue:issue];
    hf_notify(@selector(testSuite:didRecordIssue:), ^(id<HFTestObservation> observer) {
        [observer testSuite:suite didRecordIssue:issue];
    });
    hf_notify(@selector(testSuite:didFailWithDescription:inFile:atLine:), ^(id<HFTestObservation> observer) {
        if ([observer respondsToSelector:@selector(testSuite:didRecordIssue:)]) return;
        XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
        [observer testSuite:suite
            didFailWithDescription:issue.compactDescription
                            inFile:location.hf_path
                            atLine:(NSUInteger)location.lineNumber];
    });
}

- (NSTimeInterval)testDuration {
    NSTimeInterval sum = 0;
    for (XCTestRun *run in _runs) sum += run.testDuration;
    return sum;
}

- (NSUInteger)executionCount {
    NSUInteger sum = 0;
    for (XCTestRun *run in _runs) sum += run.executionCount;
    return sum;
}

- (NSUInteger)skipCount {
    NSUInteger sum = 0;
    for (XCTestRun *run in _runs) sum += run.skipCount;
    return sum;
}

- (NSUInteger)failureCount {
    NSUInteger sum = super.failureCount;
    for (XCTestRun *run in _runs) sum += run.failureCount;
    return sum;
}

- (NSUInteger)unexpectedExceptionCount {
    NSUInteger sum = super.unexpectedExceptionCount;
    for (XCTestRun *run in _runs) sum += run.unexpectedExceptionCount;
    return sum;
}

@end
