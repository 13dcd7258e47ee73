#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTIssue, XCTest;

// The outcome of running a test or a suite.
@interface XCTestRun : NSObject

+ (instancetype)testRunWithTest:(XCTest *)test;
- (instancetype)initWithTest:(XCTest *)test;
// The test owns its run.
@property(readonly, weak) XCTest *test;

- (void)start;
- (void)stop;
@property(readonly, copy, nullable) NSDate *startDate;
@property(readonly, copy, nullable) NSDate *stopDate;
@property(readonly) NSTimeInterval totalDuration;
// For a suite, this leaves out the time between its tests.
@property(readonly) NSTimeInterval testDuration;

@property(readonly) NSUInteger testCaseCount;
@property(readonly) NSUInteger executionCount;
@property(readonly) NSUInteger skipCount;
@property(readonly) NSUInteger failureCount;
@property(readonly) NSUInteger unexpectedExceptionCount;
@property(readonly) NSUInteger totalFailureCount;
@property(readonly) BOOL hasSucceeded;
@property(readonly) BOOL hasBeenSkipped;

- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(nullable NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

@interface XCTestCaseRun : XCTestRun
@end

@interface XCTestSuiteRun : XCTestRun
@property(readonly, copy) NSArray<XCTestRun *> *testRuns;
- (void)addTestRun:(XCTestRun *)testRun;
@end

NS_ASSUME_NONNULL_END
