// The order of construction, and of the steps after the last release.
// test: flags -fobjc-arc-exceptions
#import "check.h"
#import <Foundation/Foundation.h>

static __weak id watched;
static const char *failing;

template <char letter>
struct Member {
    Member() {
        if (failing && *failing == letter) throw char(letter);
        note("%c", letter);
    }
    ~Member() { note("~%c", letter); }
};

@interface Witness : NSObject {
  @public
    const char *name;
}
@end
@implementation Witness
- (void)dealloc {
    CHECK(!watched);
    note("%s", name);
}
@end

NS_RETURNS_RETAINED static Witness *witness(const char *name) {
    Witness *made = [Witness new];
    made->name = name;
    return made;
}

@interface Parent : NSObject {
  @public
    Member<'p'> parentMember;
    id parentIvar;
}
@end
@implementation Parent
- (void)dealloc {
    CHECK(parentIvar && objc_getAssociatedObject(self, &failing));
    note("Parent");
}
@end

@interface Plain : Parent
@end
@implementation Plain
@end

@interface Child : Plain {
  @public
    Member<'c'> childMember;
    id childIvar;
}
@end
@implementation Child
- (void)dealloc {
    CHECK(!watched);
    // Balanced counting during -dealloc does not start a second death.
    CFRelease(CFRetain((__bridge CFTypeRef)self));
    note("Child");
}
@end

int main() {
    @autoreleasepool {
        Child *child = [Child new];
        CHECK_NOTES("p c");
        watched = child;
        child->parentIvar = witness("parentIvar");
        child->childIvar = witness("childIvar");
        objc_setAssociatedObject(child, &failing, witness("association"), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    CHECK_NOTES("Child Parent childIvar ~c parentIvar ~p association");

    failing = "c";
    try {
        (void)[Child new];
    } catch (char) {
        note("caught");
    }
    CHECK_NOTES("p ~p caught");
}
