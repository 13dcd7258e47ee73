// An instance that is constructed in used memory inherits nothing, and one with no header is never given one.
#import "parts/mortals.h"

static char keys[2];

static void check_associations(void) {
    id object = [NSObject new];
    for (int index = 0; index < 2; index++) {
        id value = new_mortal(PLAIN);
        objc_setAssociatedObject(object, &keys[index], value, OBJC_ASSOCIATION_RETAIN);
        [value release];
    }
    objc_constructInstance([NSObject class], object);
    CHECK_EQUAL(deaths, 2);
    objc_setAssociatedObject(object, keys, @"first", OBJC_ASSOCIATION_RETAIN);
    CHECK(!objc_getAssociatedObject(object, &keys[1]));
    [object release];
}

@interface Lodger : NSObject
@end
@implementation Lodger
@end

static void do_nothing(void) {}

// Objects with the same method of their own share a hidden class, which here is older than the foreign instance.
static void check_hidden_class(void) {
    id ordinary = [Lodger new];
    object_addMethod_np(ordinary, @selector(use), (IMP)do_nothing, "v@:");
    objc_release(ordinary);
    static uintptr_t memory[2];
    id foreign = objc_constructInstance([Lodger class], &memory[1]);
    object_addMethod_np(foreign, @selector(use), (IMP)do_nothing, "v@:");
    objc_retain(foreign);
    CHECK_EQUAL(memory[0], 0);
}

int main(void) {
    check_associations();
    check_hidden_class();
}
