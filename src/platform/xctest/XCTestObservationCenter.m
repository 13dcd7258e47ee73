#import "internal.h"

@interface XCTestObservationCenter ()
// Replaced at each change, so that an observer may add or remove one while it is being notified.
@property(copy) NSArray<id<XCTestObservation>> *observers;
@property BOOL isSuspended;
@end

@implementation XCTestObservationCenter

+ (XCTestObservationCenter *)sharedTestObservationCenter {
    static XCTestObservationCenter *shared;
    @synchronized([XCTestObservationCenter class]) {
        if (!shared) {
            shared = [XCTestObservationCenter new];
            shared.observers = @[];
        }
        return shared;
    }
}

- (void)addTestObserver:(id<XCTestObservation>)testObserver {
    @synchronized(self) {
        if ([self.observers indexOfObjectIdenticalTo:testObserver] != NSNotFound) return;
        self.observers = [self.observers arrayByAddingObject:testObserver];
    }
}

- (void)removeTestObserver:(id<XCTestObservation>)testObserver {
    @synchronized(self) {
        NSMutableArray *rest = [self.observers mutableCopy];
        [rest removeObjectIdenticalTo:testObserver];
        self.observers = rest;
    }
}

// Not documented, but test frameworks use it to run tests of their own that are meant to fail.
- (void)_suspendObservationForBlock:(void (^)(void))block {
    BOOL wasSuspended = self.isSuspended;
    self.isSuspended = YES;
    @try {
        block();
    } @finally {
        self.isSuspended = wasSuspended;
    }
}

@end

void hf_notify(SEL method, XCT_NOESCAPE void (^notify)(id<HFTestObservation> observer)) {
    XCTestObservationCenter *center = XCTestObservationCenter.sharedTestObservationCenter;
    if (center.isSuspended) return;
    for (id observer in center.observers)
        if ([observer respondsToSelector:method]) notify(observer);
}
