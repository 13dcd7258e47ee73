// What the classes of XCTest need from one another. Tests subclass them, so private methods have a prefix.
#import <XCTest/XCTest.h>

#include <pthread.h>

// Seconds on a clock that never goes back.
NSTimeInterval hf_now(void);

// Raises the exception by which XCTest reports that it was used wrongly.
_Noreturn void hf_api_violation(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);

// Runs the block, and passes what it throws to `record` as an issue. An interruption is no issue.
void hf_catch_issue(XCT_NOESCAPE void (^block)(void), XCT_NOESCAPE void (^record)(XCTIssue *issue));

@interface XCTestCase (Discovery)
// In order of name. Xcode has this method too, and test frameworks wrap it to hide or shuffle classes.
+ (NSArray<Class> *)allSubclasses;
@end

@interface XCTSourceCodeLocation ()
// As it was given, which may be relative.
@property(readonly, copy) NSString *hf_path;
@end

@interface XCTIssue ()
// Without a file, the issue has the caller's stack instead.
+ (XCTIssue *)hf_issueWithType:(XCTIssueType)type
                   description:(NSString *)description
                          file:(NSString *)file
                          line:(NSUInteger)line;
+ (XCTIssue *)hf_issueWithDescription:(NSString *)description
                                 file:(NSString *)file
                                 line:(NSUInteger)line
                             expected:(BOOL)expected;
// Nil stands for an exception that is not an object.
+ (XCTIssue *)hf_issueWithException:(id)exception;
// False for an exception or an error, which the test did not look for as it does with an assertion.
@property(readonly) BOOL hf_isAssertion;
@end

// The failures that one run of a test expects. Any thread may use it.
@interface HFExpectedFailures : NSObject
// Nil if the issue is not expected.
- (XCTExpectedFailure *)match:(XCTIssue *)issue;
// Returns an issue for each failure that was expected in the rest of the test and did not occur.
- (NSArray<XCTIssue *> *)finish;
@end

@interface XCTest ()
@property(readwrite) XCTestRun *testRun;
@end

@interface XCTestRun ()
// The issue holds the place and the reason.
- (void)hf_recordSkip:(XCTIssue *)skip;
@end

@interface XCTestCaseRun ()
@property(readonly) HFExpectedFailures *hf_expectedFailures;
@end

@interface XCTestSuite ()
// Runs the suite's tests between its set-up and tear-down.
- (void)hf_performTests:(XCTestSuiteRun *)run;
- (void)hf_removeTestsWhere:(XCT_NOESCAPE BOOL (^)(XCTest *test))isUnwanted;
@end

// The suite whose set-up, tests or tear-down are running, or nil.
XCTestSuite *hf_current_suite(void);

@class HFMeasurement;

@interface XCTestCase ()
// Those that the test has made and not yet waited for. The array is its own lock.
@property(readonly) NSMutableArray<XCTestExpectation *> *hf_expectations;
@property HFMeasurement *hf_measurement;
// Ends the test if this is the thread that runs it. Inside a wait, that happens when the wait has ended.
- (void)hf_interrupt;
- (void)hf_fail:(NSString *)description;
@end

@interface XCTestCase (HFWaiting)
// Forgets the expectations that the test has not waited for, and returns the failure that they amount to, or nil.
- (NSString *)hf_abandonExpectations;
@end

// Guards every expectation and waiter. No code of the tests runs under it.
extern pthread_mutex_t hf_expectation_lock;

@interface XCTestExpectation ()
// These three need the lock. The order is 0 until the expectation is fulfilled, and then greater than any before.
@property(readonly) uint64_t hf_fulfillmentOrder;
@property BOOL hf_hasBeenAwaited;
@property(unsafe_unretained) XCTWaiter *hf_waiter;
// Called when nothing will wait for the expectation any more.
- (void)hf_stopObserving;
@end

@interface XCTNSPredicateExpectation ()
- (void)hf_evaluate;
@end

@interface XCTWaiter ()
// Of the latest wait.
@property(readonly) NSTimeInterval hf_timeout;
// Needs the lock.
- (void)hf_noteFulfillment:(XCTestExpectation *)expectation;
// Has every wait of this thread end, and the outermost one throw the exception. Returns NO if the thread is not
// waiting.
+ (BOOL)hf_interruptWithException:(NSException *)exception;
@end

// What the command's own observer needs to know besides.
@protocol HFTestObservation <XCTestObservation>
@optional
- (void)hf_test:(XCTest *)test didRecordSkip:(XCTIssue *)skip;
- (void)hf_testCaseDidSetTimeLimit:(XCTestCase *)testCase;
@end

// Calls the block for each observer that has the method.
void hf_notify(SEL method, XCT_NOESCAPE void (^notify)(id<HFTestObservation> observer));
