#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTMetric.h>
#import <XCTest/XCTWaiter.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTIssue, XCTestSuite;

// Each method of a subclass that is named test..., takes nothing and returns nothing is a test, with its own instance.
@interface XCTestCase : XCTest

+ (instancetype)testCaseWithInvocation:(nullable NSInvocation *)invocation;
- (instancetype)initWithInvocation:(nullable NSInvocation *)invocation;
+ (nullable instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithSelector:(SEL)selector;
@property(strong, nullable) NSInvocation *invocation;

// A subclass overrides either of these to make its tests at run time.
@property(class, readonly, copy) NSArray<NSInvocation *> *testInvocations;
@property(class, readonly) XCTestSuite *defaultTestSuite;

// These run once, around all the tests of the class.
+ (void)setUp;
+ (void)tearDown;

// Sets up, calls the test's method and tears down.
- (void)invokeTest;

// The blocks run before -tearDown, the latest first.
- (void)addTeardownBlock:(void (^)(void))block;
- (void)addAsyncTeardownBlock:(void (^)(void (^completion)(NSError *_Nullable error)))block;

// YES by default.
@property BOOL continueAfterFailure;
// Setting this gives the test its own time limit, in seconds.
@property NSTimeInterval executionTimeAllowance;

// Every failure passes through both of these, so a subclass may override either.
- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

typedef void (^XCWaitCompletionHandler)(NSError *_Nullable error);

// The test fails if it does not wait for an expectation that it made with one of these methods.
@interface XCTestCase (AsynchronousTesting) <XCTWaiterDelegate>

- (XCTestExpectation *)expectationWithDescription:(NSString *)description;
- (XCTestExpectation *)expectationForNotification:(NSString *)notificationName
                                           object:(nullable id)object
                                          handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)expectationForNotification:(NSString *)notificationName
                                           object:(nullable id)object
                               notificationCenter:(NSNotificationCenter *)notificationCenter
                                          handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(nullable id)expectedValue;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(nullable XCKeyValueObservingExpectationHandler)handler;
- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(nullable id)object
                                       handler:(nullable XCPredicateExpectationHandler)handler;

// Waits for all those that have not been waited for.
- (void)waitForExpectationsWithTimeout:(NSTimeInterval)timeout handler:(nullable XCWaitCompletionHandler)handler;

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)enforceOrder;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder;

@end

typedef NSString *XCTPerformanceMetric;
XCT_EXPORT XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime;

// These run the block several times and print what they measure. There are no baselines, so no figure fails a test.
@interface XCTestCase (Performance)

@property(class, readonly, copy) NSArray<XCTPerformanceMetric> *defaultPerformanceMetrics;
- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block;
- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(XCT_NOESCAPE void (^)(void))block;

@property(class, readonly, copy) NSArray<id<XCTMetric>> *defaultMetrics;
@property(class, readonly, copy) XCTMeasureOptions *defaultMeasureOptions;
- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                   options:(XCTMeasureOptions *)options
                     block:(XCT_NOESCAPE void (^)(void))block;

- (void)startMeasuring;
- (void)stopMeasuring;

@end

NS_ASSUME_NONNULL_END
