// Expectations: the plain one, and those that fulfil themselves.
#import "internal.h"

pthread_mutex_t hf_expectation_lock = PTHREAD_MUTEX_INITIALIZER;

@implementation XCTestExpectation {
    NSUInteger _hf_fulfillmentCount;
}

- (instancetype)initWithDescription:(NSString *)expectationDescription {
    self = [super init];
    _expectationDescription = [expectationDescription copy];
    _expectedFulfillmentCount = 1;
    return self;
}

- (instancetype)init {
    return [self initWithDescription:@"no description provided"];
}

- (NSString *)description {
    return self.expectationDescription;
}

- (void)setExpectedFulfillmentCount:(NSUInteger)count {
    if (count == 0) hf_api_violation(@"the fulfillment count of '%@' must be greater than 0.", self);
    _expectedFulfillmentCount = count;
}

- (void)fulfill {
    static uint64_t latestOrder;
    pthread_mutex_lock(&hf_expectation_lock);
    BOOL isTooMany = _hf_fulfillmentOrder != 0;
    if (!isTooMany && ++_hf_fulfillmentCount >= _expectedFulfillmentCount) {
        _hf_fulfillmentOrder = ++latestOrder;
        [_hf_waiter hf_noteFulfillment:self];
    }
    pthread_mutex_unlock(&hf_expectation_lock);
    if (isTooMany && _assertForOverFulfill)
        hf_api_violation(@"multiple calls made to -[XCTestExpectation fulfill] for %@.", self);
}

- (void)hf_stopObserving {
}

@end

@implementation XCTNSNotificationExpectation

- (instancetype)initWithName:(NSString *)notificationName
                      object:(id)object
          notificationCenter:(NSNotificationCenter *)notificationCenter {
    self = [super initWithDescription:[NSString stringWithFormat:@"Expect notification '%@' from %@", notificationName,
                                                                 object ?: @"any object"]];
    _notificationName = [notificationName copy];
    _observedObject = object;
    _notificationCenter = notificationCenter;
    [notificationCenter addObserver:self selector:@selector(hf_receive:) name:notificationName object:object];
    return self;
}

- (instancetype)initWithName:(NSString *)notificationName object:(id)object {
    return [self initWithName:notificationName object:object notificationCenter:NSNotificationCenter.defaultCenter];
}

- (instancetype)initWithName:(NSString *)notificationName {
    return [self initWithName:notificationName object:nil];
}

- (void)hf_receive:(NSNotification *)notification {
    XCNotificationExpectationHandler handler = self.handler;
    if (!handler || handler(notification)) [self fulfill];
}

- (void)hf_stopObserving {
    [_notificationCenter removeObserver:self];
    self.handler = nil;
}

- (void)dealloc {
    [self hf_stopObserving];
}

@end

@implementation XCTKVOExpectation {
    BOOL _hf_isObserving;
}

- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(id)expectedValue
                        options:(NSKeyValueObservingOptions)options {
    NSString *description = expectedValue ? [NSString stringWithFormat:@"Expect value of '%@' of %@ to be '%@'",
                                                                       keyPath, object, expectedValue]
                                          : [NSString stringWithFormat:@"Expect change to '%@' of %@", keyPath, object];
    self = [super initWithDescription:description];
    _keyPath = [keyPath copy];
    _observedObject = object;
    _expectedValue = expectedValue;
    _options = options;
    [object addObserver:self forKeyPath:keyPath options:options context:NULL];
    _hf_isObserving = YES;
    return self;
}

- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(id)expectedValue {
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld;
    // The value may be the expected one already.
    if (expectedValue) options |= NSKeyValueObservingOptionInitial;
    return [self initWithKeyPath:keyPath object:object expectedValue:expectedValue options:options];
}

- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object {
    return [self initWithKeyPath:keyPath object:object expectedValue:nil];
}

- (void)observeValueForKeyPath:(NSString *)keyPath
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    XCKeyValueObservingExpectationHandler handler = self.handler;
    BOOL fulfills = YES;
    if (handler)
        fulfills = handler(object, change);
    else if (_expectedValue)
        fulfills = [_expectedValue isEqual:[object valueForKeyPath:keyPath] ?: [NSNull null]];
    if (fulfills) [self fulfill];
}

- (void)hf_stopObserving {
    if (_hf_isObserving) [_observedObject removeObserver:self forKeyPath:_keyPath];
    _hf_isObserving = NO;
    self.handler = nil;
}

- (void)dealloc {
    [self hf_stopObserving];
}

@end

@implementation XCTNSPredicateExpectation

- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(id)object {
    self = [super
        initWithDescription:[NSString stringWithFormat:@"Expect predicate `%@` for object %@", predicate, object]];
    _predicate = predicate;
    _object = object;
    return self;
}

- (void)hf_evaluate {
    pthread_mutex_lock(&hf_expectation_lock);
    BOOL isFulfilled = self.hf_fulfillmentOrder != 0;
    pthread_mutex_unlock(&hf_expectation_lock);
    if (isFulfilled || ![_predicate evaluateWithObject:_object]) return;
    XCPredicateExpectationHandler handler = self.handler;
    if (!handler || handler()) [self fulfill];
}

- (void)hf_stopObserving {
    self.handler = nil;
}

@end
