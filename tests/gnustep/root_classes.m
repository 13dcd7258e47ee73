// What NSObject and NSProxy answer about themselves.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import <objc/message.h>
#import <objc/runtime.h>

@protocol Sailing
@optional
- (double)knots;
+ (float)draught;
@end

@interface Ship : NSObject <Sailing>
@end
@implementation Ship
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector == sel_registerName("berth"))
        class_addMethod(self, selector,
                        imp_implementationWithBlock(^{
                        }),
                        "v@:");
    // Only the method counts, not this answer.
    return selector != sel_registerName("berth");
}
- (NSString *)description {
    return @"a ship";
}
@end

@interface Pirate : NSObject
@end
@implementation Pirate
- (Class)class {
    return Ship.class;
}
- (void)plunder {
}
@end

// Has no target, and so no signatures.
@interface Wreck : NSProxy <Sailing>
@end
@implementation Wreck
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return nil;
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    CHECK(invocation.target == self);
}
@end

int main(void) {
    @autoreleasepool {
        Class meta = object_getClass(Ship.class);
        CHECK([Ship.class isKindOfClass:meta] && [Ship.class isKindOfClass:NSObject.class]);
        CHECK([Ship.class isMemberOfClass:meta] && ![Ship.class isMemberOfClass:Ship.class]);
        CHECK(![Ship.class isKindOfClass:Ship.class]);

        Pirate *pirate = [Pirate new];
        CHECK([pirate isKindOfClass:Ship.class] && ![pirate respondsToSelector:@selector(plunder)]);

        Ship *ship = [Ship new];
        CHECK([ship methodSignatureForSelector:sel_registerName("berth")]);
        CHECK(![ship respondsToSelector:@selector(knots)]);
        CHECK_TEXT([ship methodSignatureForSelector:@selector(knots)].methodReturnType, "d");
        CHECK_TEXT([Ship instanceMethodSignatureForSelector:@selector(knots)].methodReturnType, "d");
        CHECK_TEXT([Ship methodSignatureForSelector:@selector(draught)].methodReturnType, "f");
        CHECK([ship methodForSelector:@selector(plunder)] == (IMP)_objc_msgForward);
        CHECK_OBJECT(((id(*)(id, SEL))objc_msgSend)(ship, sel_registerName("debugDescription")), @"a ship");
        CHECK(class_getClassMethod(NSObject.class, @selector(respondsToSelector:)) !=
              class_getInstanceMethod(NSObject.class, @selector(respondsToSelector:)));

        Wreck *wreck = [Wreck alloc];
        CHECK(![wreck isKindOfClass:Ship.class] && ![wreck respondsToSelector:@selector(knots)]);
        CHECK([Wreck.class conformsToProtocol:@protocol(Sailing)] && [Wreck.class isSubclassOfClass:NSProxy.class]);

        NSException *exception = [NSException exceptionWithName:@"Adrift" reason:@"no anchor" userInfo:nil];
        CHECK_OBJECT(exception.description, @"no anchor");
    }
}
