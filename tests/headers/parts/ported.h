// Idioms of code that was written against Apple's headers, which must compile without a warning in each language.
// <objc/objc.h> alone supplies `free` and `va_list`, so nothing else may come before their use.
#pragma once
#pragma clang diagnostic error "-Wnullable-to-nonnull-conversion"
#import <objc/objc.h>

static void discard(void *list, va_list *unused) { free(list); }

#import "check.h"
#import <objc/NSObject.h>
#import <objc/message.h>

#if !defined(OBJC_BOOL_DEFINED) || !defined(NSINTEGER_DEFINED) || !OBJC_GETCLASSHOOK_DEFINED || !OBJC_NO_GC
#error "code that tests these would declare the types again, or leave a feature out"
#endif

typedef OBJC_ENUM(uint8_t, Size){Small = 1, Large = 200};
typedef OBJC_OPTIONS(NSUInteger, Edges){Top = 1, Bottom = 2};
OBJC_EXTERN OBJC_VISIBLE void visit(OBJC_NOESCAPE void (^block)(void)) OBJC_AVAILABLE(10.5, 2.0, 9.0, 1.0, 2.0)
    OBJC_SWIFT_UNAVAILABLE("use a loop");
OBJC_EXTERN OBJC_COLD OBJC_NORETURN void give_up(void) OBJC_DEPRECATED("throw instead");

@protocol Sized
- (int)size;
@end

@interface Box : NSObject <Sized>
@end
@implementation Box
- (int)size {
    return Large;
}
- (BOOL)hasAction:(SEL)action context:(void *)context class:(Class)cls then:(void (^)(void))block {
    return action || context || cls || block;
}
@end

@interface Crate : Box
@end
@implementation Crate
@end

static int doubled_size(id self, SEL selector) {
    struct objc_super parent = {self, [Box class]};
    return 2 * ((int (*)(struct objc_super *, SEL))objc_msgSendSuper)(&parent, selector);
}

int main(void) {
    Edges edges = Top | Bottom;
    CHECK(edges == 3 && sizeof(Size) == 1);

    Box *crate = [Crate new];
    CHECK(![crate hasAction:nil context:nil class:nil then:nil]);

    char *types = protocol_getMethodDescription(@protocol(Sized), @selector(size), YES, YES).types;
    Method method = class_getInstanceMethod([Box class], @selector(size));
    CHECK(class_addMethod([Crate class], method_getName(method), method_getImplementation(method), types));
    class_replaceMethod([Crate class], @selector(size), (IMP)doubled_size, types);
    CHECK_EQUAL(((int (*)(id, SEL))objc_msgSend)(crate, @selector(size)), 400);
    CHECK_EQUAL(((int (*)(id, Method))method_invoke)(crate, method), 200);
    discard(class_copyMethodList([Box class], NULL), NULL);

#if OBJC_OLD_DISPATCH_PROTOTYPES
    CHECK(objc_msgSend(crate, @selector(self)) == crate);
#else
    void (*forwarder)(void) = class_getMethodImplementation([Box class], sel_getUid("absent"));
    CHECK(forwarder == _objc_msgForward);
#endif
#if !__has_feature(objc_arc)
    [crate release];
#endif
}
