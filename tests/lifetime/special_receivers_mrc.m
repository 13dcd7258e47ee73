// Counting a class that overrides the counting methods, and autoreleasing an object that is dying.
#import "cat.h"

@interface Module : NSObject
@end
@implementation Module
+ (id)retain {
    note("retain");
    return [super retain];
}
+ (oneway void)release {
    note("release");
}
+ (id)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

@interface Submodule : Module
@end
@implementation Submodule
@end

static id note_late_retain(id self, SEL selector) { return note("late"), self; }

static void check_classes(void) {
    id module = (id)objc_getClass("Submodule");
    objc_release(objc_autorelease(objc_retain(module)));
    CHECK_NOTES("retain autorelease release");
    [[[module retain] autorelease] release];
    CHECK_NOTES("retain autorelease release");

    id cat = (id)[Cat class];
    objc_release(objc_retain(cat));
    class_addMethod(object_getClass(cat), @selector(retain), (IMP)note_late_retain, "@@:");
    objc_retain(cat);
    CHECK_NOTES("late");
    CHECK_EQUAL(PENDING(), 0);
}

@interface Ghost : Cat
@end
@implementation Ghost
- (void)dealloc {
    CHECK([[self retain] autorelease] == self);
    CHECK(objc_retainAutorelease(self) == self);
    CHECK(objc_retainAutoreleaseReturnValue(self) == self);
    CHECK(objc_autoreleaseReturnValue(objc_retain(self)) == self);
    CHECK([self autorelease] == self);
    CHECK_EQUAL(PENDING(), 0);
    [super dealloc];
}
@end

static void check_dying_objects(void) {
    [[Ghost new] release];
    id weak, with_record = [Ghost new];
    objc_initWeak(&weak, with_record);
    [with_record release];
    CHECK_EQUAL(deaths, 2);
}

int main(void) {
    @autoreleasepool {
        check_classes();
        check_dying_objects();
    }
}
