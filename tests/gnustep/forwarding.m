// Base forwards through the runtime's hooks, with a fresh closure for each message.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import <objc/message.h>

@protocol Surveying
- (NSRect)plot:(NSRect)plot scaledBy:(double)factor;
- (double)depth;
- (id)label:(int)number;
@end

@interface Surveyor : NSObject <Surveying>
@end
@implementation Surveyor
- (NSRect)plot:(NSRect)plot scaledBy:(double)factor {
    return NSMakeRect(plot.origin.x, plot.origin.y, plot.size.width * factor, plot.size.height * factor);
}
- (double)depth {
    return 2.5;
}
- (id)label:(int)number {
    if (number < 0) [NSException raise:NSRangeException format:@"no such plot"];
    return [NSString stringWithFormat:@"plot number %d", number];
}
@end

static Surveyor *surveyor;

@interface Agent : NSProxy
@end
@implementation Agent
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [surveyor methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:surveyor];
}
@end

@interface Receptionist : NSObject
@property(nonatomic, strong) id target;
@end
@implementation Receptionist
- (id)forwardingTargetForSelector:(SEL)selector {
    return self.target;
}
@end

@interface Learner : NSObject
@end
@implementation Learner
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    Method method = class_getInstanceMethod([Surveyor class], selector);
    return method && class_addMethod(self, selector, method_getImplementation(method), method_getTypeEncoding(method));
}
@end

static void expect_exception(NSString *name, void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        CHECK_TEXT(exception.name.UTF8String, name.UTF8String);
        return;
    }
    FAIL("no %s was raised", name.UTF8String);
}

// A closure dies with its pool, so a cached one would be gone by the second round.
static void check_surveying(id<Surveying> object) {
    for (int round = 0; round < 3; round++) @autoreleasepool {
            CHECK(NSEqualRects([object plot:NSMakeRect(1, 2, 3, 4) scaledBy:2], NSMakeRect(1, 2, 6, 8)));
            CHECK([object depth] == 2.5);
            CHECK([[object label:7] isEqual:@"plot number 7"]);
            expect_exception(NSRangeException, ^{
                [object label:-1];
            });
        }
}

static void unknown_messages_raise(void) {
    id cat = [Cat new];
    expect_exception(NSInvalidArgumentException, ^{
        [cat label:1];
    });
    // With no types to go by, Base raises from inside the lookup.
    expect_exception(NSInvalidArgumentException, ^{
        ((void (*)(id, SEL))objc_msgSend)(cat, sel_registerName("neverDeclared"));
    });
    expect_exception(NSInvalidArgumentException, ^{
        [(id)[Cat class] label:1];
    });
    CHECK(![cat respondsToSelector:@selector(label:)]);
}

static void a_target_is_asked_for_each_time(void) {
    Receptionist *receptionist = [Receptionist new];
    receptionist.target = @"four";
    CHECK_EQUAL([(NSString *)receptionist length], 4);
    receptionist.target = @"longer than a tag";
    CHECK_EQUAL([(NSString *)receptionist length], 17);
    receptionist.target = surveyor;
    check_surveying((id)receptionist);
}

int main(void) {
    @autoreleasepool {
        surveyor = [Surveyor new];
        check_surveying((id)[Agent alloc]);
        check_surveying((id)[Learner new]);
        a_target_is_asked_for_each_time();
        unknown_messages_raise();
    }
}
