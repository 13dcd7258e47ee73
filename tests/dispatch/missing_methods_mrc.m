// A message with no method is offered to the resolver, then to the forwarding target, and then is an error.
#import "raises.h"

@protocol Wishes
@optional
- (int)resolved;
+ (int)resolved;
- (int)forwarded;
+ (int)forwarded;
- (int)absent;
+ (int)absent;
@end

@interface Helper : NSObject <Wishes>
@end
@implementation Helper
- (int)forwarded {
    return [self isKindOfClass:[Helper class]] ? 2 : -1;
}
@end

static int one(id self, SEL selector) { return 1; }
static id helper;

@interface Genie : NSObject <Wishes>
@end
@implementation Genie
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("-%s", sel_getName(selector));
    return sel_isEqual(selector, @selector(resolved)) && class_addMethod([Genie class], selector, (IMP)one, "i@:");
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    note("+%s", sel_getName(selector));
    return sel_isEqual(selector, @selector(resolved)) &&
           class_addMethod(object_getClass(self), selector, (IMP)one, "i@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return sel_isEqual(selector, @selector(forwarded)) ? helper : nil;
}
+ (id)forwardingTargetForSelector:(SEL)selector {
    return sel_isEqual(selector, @selector(forwarded)) ? helper : self;
}
@end

@interface Apprentice : Genie
@end
@implementation Apprentice
- (int)resolved {
    return 10 + [super resolved];
}
- (int)forwarded {
    return 10 + [super forwarded];
}
+ (int)forwarded {
    return 10 + [super forwarded];
}
- (int)absent {
    return [super absent];
}
@end

@interface Circle : NSObject
@property(assign) id next;
@end
@implementation Circle
- (id)forwardingTargetForSelector:(SEL)selector {
    return _next;
}
@end

__attribute__((objc_root_class))
@interface Bare {
    Class isa;
}
@end
@implementation Bare
@end

static void check_errors(Genie *genie, Apprentice *apprentice) {
    CHECK_RAISES(NSInvalidArgumentException, "-[Genie absent]: unrecognized selector sent to instance 0x",
                 [genie absent]);
    CHECK_RAISES(NSInvalidArgumentException, "+[Genie absent]: unrecognized selector sent to class 0x", [Genie absent]);
    CHECK_RAISES(NSInvalidArgumentException, "-[Apprentice absent]", [apprentice absent]);
    CHECK_RAISES(NSInvalidArgumentException, "absent]: unrecognized", [(id) @"tagged" absent]);
    CHECK_ABORTS("-[Genie absent]: unrecognized selector", [genie absent]);

    id bare = class_createInstance(objc_getClass("Bare"), 0);
    CHECK_ABORTS("-[Bare absent]: unrecognized selector sent to instance", [bare absent]);
    object_dispose(bare);

    Circle *first = [[Circle new] autorelease], *second = [[Circle new] autorelease];
    first.next = second;
    second.next = first;
    CHECK_ABORTS("Circle", [(id)first absent]);
}

int main(void) {
    @autoreleasepool {
        helper = [[Helper new] autorelease];
        Genie *genie = [[Genie new] autorelease];
        Apprentice *apprentice = [[Apprentice new] autorelease];
        CHECK([apprentice resolved] == 11 && [genie resolved] == 1 && [Genie resolved] == 1 && [Genie resolved] == 1);
        CHECK_NOTES("-resolved +resolved");
        CHECK([genie forwarded] == 2 && [Genie forwarded] == 2);
        CHECK_NOTES("-forwarded +forwarded");
        CHECK([apprentice forwarded] == 12 && [Apprentice forwarded] == 12);
        check_errors(genie, apprentice);

        // The target is asked for each time, and a method that arrives later wins.
        helper = apprentice;
        class_addMethod([Genie class], @selector(forwarded), (IMP)one, "i@:");
        class_addMethod([Genie class], @selector(absent), (IMP)one, "i@:");
        CHECK([genie forwarded] == 1 && [apprentice forwarded] == 11 && [apprentice absent] == 1);
    }
}
