#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

// Something that a test waits for. It may be fulfilled on any thread, and waited for once.
@interface XCTestExpectation : NSObject
- (instancetype)initWithDescription:(NSString *)expectationDescription;
@property(copy) NSString *expectationDescription;
// An inverted expectation must stay unfulfilled until the wait times out.
@property(getter=isInverted) BOOL inverted;
@property(nonatomic) NSUInteger expectedFulfillmentCount;
// Whether one -fulfill too many raises an exception. It is YES for those that a test case makes.
@property(nonatomic) BOOL assertForOverFulfill;
- (void)fulfill;
@end

// Each handler returns whether the event fulfils the expectation.
typedef BOOL (^XCNotificationExpectationHandler)(NSNotification *notification);
typedef BOOL (^XCKeyValueObservingExpectationHandler)(id observedObject, NSDictionary *change);
typedef BOOL (^XCPredicateExpectationHandler)(void);

@interface XCTNSNotificationExpectation : XCTestExpectation
- (instancetype)initWithName:(NSString *)notificationName;
- (instancetype)initWithName:(NSString *)notificationName object:(nullable id)object;
- (instancetype)initWithName:(NSString *)notificationName
                      object:(nullable id)object
          notificationCenter:(NSNotificationCenter *)notificationCenter;
@property(readonly, copy) NSString *notificationName;
@property(readonly, strong, nullable) id observedObject;
@property(readonly, strong) NSNotificationCenter *notificationCenter;
@property(copy, nullable) XCNotificationExpectationHandler handler;
@end

// Without an expected value or a handler, any change fulfils it.
@interface XCTKVOExpectation : XCTestExpectation
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object;
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(nullable id)expectedValue;
- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(nullable id)expectedValue
                        options:(NSKeyValueObservingOptions)options;
@property(readonly, copy) NSString *keyPath;
@property(readonly, strong) id observedObject;
@property(readonly, strong, nullable) id expectedValue;
@property(readonly) NSKeyValueObservingOptions options;
@property(copy, nullable) XCKeyValueObservingExpectationHandler handler;
@end

// The predicate is evaluated repeatedly during the wait, on the waiting thread.
@interface XCTNSPredicateExpectation : XCTestExpectation
- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(nullable id)object;
@property(readonly, copy) NSPredicate *predicate;
@property(readonly, strong, nullable) id object;
@property(copy, nullable) XCPredicateExpectationHandler handler;
@end

NS_ASSUME_NONNULL_END
