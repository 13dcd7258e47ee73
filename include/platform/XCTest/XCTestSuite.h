#import <XCTest/XCAbstractTest.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestSuite : XCTest

// The default suite of every subclass of XCTestCase.
@property(class, readonly) XCTestSuite *defaultTestSuite;

+ (instancetype)testSuiteWithName:(NSString *)name;
// A test for each of the class's +testInvocations, between its +setUp and +tearDown.
+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass;
// The name is "Class" or "Class/method".
+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name;
- (instancetype)initWithName:(NSString *)name;

- (void)addTest:(XCTest *)test;
@property(readonly, copy) NSArray<__kindof XCTest *> *tests;

@end

NS_ASSUME_NONNULL_END
