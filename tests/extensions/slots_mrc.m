// The lookup functions, and the slots that callers may cache while the version stays the same.
#import "cat.h"
#import <objc/slot.h>

@interface Bell : NSObject
@end
@implementation Bell
- (int)ring {
    return 1;
}
@end

@interface Chime : Bell
@end
@implementation Chime
@end

@interface Rope : NSObject
@property(assign) id bell;
@end
@implementation Rope
- (id)forwardingTargetForSelector:(SEL)selector {
    return _bell;
}
@end

static int two(id self, SEL selector) { return 2; }
static int call(IMP imp, id receiver) { return ((int (*)(id, SEL))imp)(receiver, @selector(ring)); }

static void check_lookups(id receiver, id final, int expected) {
    SEL ring = @selector(ring);
    CHECK_EQUAL(call(objc_msg_lookup(receiver, ring), receiver), expected);
    for (int form = 0; form < 3; form++) {
        id changed = receiver;
        uint64_t version = 1;
        IMP imp = form == 0   ? objc_msg_lookup2(&changed, ring)
                  : form == 1 ? objc_msg_lookup_sender(&changed, ring, nil)->method
                              : objc_slot_lookup_version(&changed, ring, &version)->method;
        CHECK(changed == final && call(imp, changed) == expected);
        if (form == 2 && receiver != final) CHECK_EQUAL(version, 0);
    }
}

#define CHECK_NEW_VERSION(...)                                                                                         \
    do {                                                                                                               \
        uint64_t before = objc_method_cache_version;                                                                   \
        __VA_ARGS__;                                                                                                   \
        CHECK(objc_method_cache_version != before);                                                                    \
    } while (0)

int main(void) {
    Chime *chime = [Chime new];
    Rope *rope = [Rope new];
    rope.bell = chime;
    check_lookups(chime, chime, 1);
    check_lookups(rope, chime, 1);
    check_lookups(nil, nil, 0);
    SEL ring = @selector(ring);
    CHECK_EQUAL(call(objc_msg_lookup_super(&(struct objc_super){chime, [Bell class]}, ring), chime), 1);

    uint64_t version = 0;
    Method method = class_getInstanceMethod([Bell class], ring);
    struct objc_slot2 *slot = objc_get_slot2([Chime class], ring, &version);
    CHECK((Method)slot == method && slot->method == method_getImplementation(method));
    CHECK(version && version == objc_method_cache_version);
    CHECK(!objc_get_slot2([Rope class], ring, NULL) && !objc_get_slot([Rope class], ring));
    struct objc_slot *old = objc_get_slot([Chime class], ring);
    CHECK(old->method == slot->method && sel_isEqual(old->selector, ring));
    CHECK_TEXT(old->types, "i16@0:8");

    IMP original = slot->method;
    CHECK_NEW_VERSION(method_setImplementation(method, (IMP)two));
    CHECK_NEW_VERSION(class_replaceMethod([Bell class], ring, original, "i@:"));
    CHECK_NEW_VERSION(class_addMethod([Chime class], ring, (IMP)two, "i@:"));
    check_lookups(rope, chime, 2);
    CHECK_NEW_VERSION(method_exchangeImplementations(method, class_getInstanceMethod([Chime class], ring)));
    check_lookups(chime, chime, 1);
    [chime release], [rope release];
}
