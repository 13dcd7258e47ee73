// Apple's explicit ways of sending and forwarding.
#import "raises.h"
#import <objc/message.h>

typedef struct {
    long values[6];
} Large;

@interface Parent : NSObject
@end
@implementation Parent
+ (int)rank {
    return 1;
}
- (int)add:(int)n {
    return n + 1;
}
- (Large)large:(int)n {
    return (Large){{[5] = n + 1}};
}
@end

@interface Child : Parent
@end
@implementation Child
+ (int)rank {
    return 2;
}
- (int)add:(int)n {
    return n + 2;
}
- (Large)large:(int)n {
    return (Large){{[5] = n + 2}};
}
@end

@interface Relay : Child
@property(assign) id target;
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    return _target;
}
@end

static int handle(id self, SEL selector, int n) { return note("%s", sel_getName(selector)), -n; }
static Large handle_large(id self, SEL selector, int n) { return (Large){{[5] = -n}}; }

#define INT(function) ((int (*)(void *, void *, int))(function))
#define LARGE(function) ((Large(*)(void *, void *, int))(function))

int main(void) {
    Relay *relay = [Relay new];
    Parent *parent = [Parent new];
    SEL add = @selector(add:), large = @selector(large:);
    struct objc_super super = {relay, [Child class]}, meta = {(id)[Child class], object_getClass([Child class])};
    CHECK(INT(objc_msgSendSuper)(&super, add, 10) == 12 && INT(objc_msgSendSuper2)(&super, add, 10) == 11);
    CHECK_EQUAL(LARGE(objc_msgSendSuper_stret)(&super, large, 10).values[5], 12);
    CHECK_EQUAL(LARGE(objc_msgSendSuper2_stret)(&super, large, 10).values[5], 11);
    CHECK_EQUAL(INT(objc_msgSendSuper2)(&meta, @selector(rank), 0), 1);
    CHECK_EQUAL(INT(method_invoke)(relay, class_getInstanceMethod([Parent class], add), 10), 11);
    CHECK_EQUAL(LARGE(method_invoke_stret)(relay, class_getInstanceMethod([Parent class], large), 10).values[5], 11);

    // A method whose function is _objc_msgForward hides the inherited one.
    CHECK(class_getMethodImplementation([Relay class], @selector(length)) == (IMP)_objc_msgForward);
    CHECK(class_getMethodImplementation_stret([Relay class], @selector(length)) == (IMP)_objc_msgForward_stret);
    class_addMethod([Relay class], add, (IMP)_objc_msgForward, "i@:i");
    class_addMethod([Relay class], large, (IMP)_objc_msgForward_stret, "{?=[6q]}@:i");
    relay.target = parent;
    CHECK([relay add:10] == 11 && [relay large:10].values[5] == 11);
    relay.target = nil;
    @autoreleasepool {
        CHECK_RAISES(NSInvalidArgumentException, "-[Relay add:]", [relay add:10]);
    }

    objc_setForwardHandler((void *)handle, (void *)handle_large);
    NSObject *plain = [NSObject new];
    CHECK([relay add:10] == -10 && [(id)plain add:10] == -10);
    CHECK_NOTES("add: add:");
#ifdef __x86_64__ // AArch64 keeps the result's address apart from the arguments, so one handler serves both kinds.
    CHECK([relay large:10].values[5] == -10 && [(Parent *)plain large:10].values[5] == -10);
#endif
    [relay release], [parent release], [plain release];
}
