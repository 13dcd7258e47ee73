// Methods that belong to one object, in a class that object_getClass hides.
#import "cat.h"

@interface Tabby : Cat
@end
@implementation Tabby
+ (void)initialize {
    note("initialize");
}
- (int)mood {
    return 1;
}
@end

static int ten(id self, SEL selector) { return 10; }
static id noted_retain(id self, SEL selector) { return note("retain"), _objc_rootRetain(self); }

// Chains up as GNUstep's key-value observing does.
static int one_more(id self, SEL selector) {
    struct objc_super super = {self, class_getSuperclass(*(Class *)(void *)self)};
    return ((int (*)(id, SEL))objc_msg_lookup_super(&super, selector))(self, selector) + 1;
}

int main(void) {
    Tabby *special = [Tabby new], *plain = [Tabby new];
    SEL mood = @selector(mood);
    int classes = objc_getClassList(NULL, 0);
    CHECK([special mood] == 1 && object_addMethod_np(special, mood, (IMP)one_more, "i@:"));
    CHECK([special mood] == 2 && [plain mood] == 1 && !object_addMethod_np(special, mood, (IMP)ten, "i@:"));
    CHECK(object_getClass(special) == [Tabby class] && *(Class *)(void *)special != [Tabby class]);
    CHECK([special isMemberOfClass:[Tabby class]] && objc_getClassList(NULL, 0) == classes);
    CHECK_TEXT(object_getClassName(special), "Tabby");
    CHECK_NOTES("initialize");

    IMP original = class_replaceMethod([Tabby class], mood, (IMP)ten, "i@:");
    CHECK_EQUAL([special mood], 11);
    CHECK(object_replaceMethod_np(special, mood, original, "i@:") == (IMP)one_more && [special mood] == 1);
    CHECK(!object_replaceMethod_np(special, @selector(trick), (IMP)ten, "i@:"));
    CHECK([special respondsToSelector:@selector(trick)] && ![plain respondsToSelector:@selector(trick)]);

    object_addMethod_np(special, @selector(retain), (IMP)noted_retain, "@@:");
    objc_release(objc_retain(special)), objc_release(objc_retain(plain));
    CHECK_NOTES("retain");
    [special release], [plain release];
    CHECK_EQUAL(deaths, 2);

    // A new object at the same address starts afresh.
    for (int round = 0; round < 100; round++) {
        Tabby *tabby = [Tabby new];
        CHECK([tabby mood] == 10 && object_addMethod_np(tabby, mood, (IMP)one_more, "i@:") && [tabby mood] == 11);
        [tabby release];
    }
}
