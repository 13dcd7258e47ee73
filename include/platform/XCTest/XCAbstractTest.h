#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestRun;

// What test cases and suites have in common.
@interface XCTest : NSObject

@property(readonly) NSUInteger testCaseCount;
@property(readonly, copy) NSString *name;
@property(readonly, nullable) Class testRunClass;
// Nil until the test starts.
@property(readonly, nullable) XCTestRun *testRun;

// Makes an instance of testRunClass and passes it to -performTest:.
- (void)runTest;
- (void)performTest:(XCTestRun *)run;

// These run before a test, in this order.
- (void)setUpWithCompletionHandler:(void (^)(NSError *_Nullable error))completion;
- (BOOL)setUpWithError:(NSError **)error;
- (void)setUp;

// These run after it, in this order, whether or not it failed.
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError **)error;
- (void)tearDownWithCompletionHandler:(void (^)(NSError *_Nullable error))completion;

@end

NS_ASSUME_NONNULL_END
