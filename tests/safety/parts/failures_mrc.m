// Uses each part of the runtime that allocates, for HOLDFAST_FORCE_FAILURE to make one allocation fail. It copes with
// nil, and says so if it met one.
#import "mortals.h"

static void *noted(void *result) {
    if (!result) puts("met nil");
    return result;
}

int main(void) {
    static char keys[8];
    id weak = nil;
    @autoreleasepool {
        Class cls = noted(objc_allocateClassPair([Mortal class], "Made", 0));
        class_addIvar(cls, "room", 1000, 6, "?");
        class_addMethod(cls, sel_registerName("novel"),
                        imp_implementationWithBlock(^{
                        }),
                        "v@:");
        class_addProperty(cls, "novel", &(objc_property_attribute_t){"T", "@"}, 1);
        objc_registerClassPair(cls);
        Mortal *owner = noted([[cls ? cls : [Mortal class] new] autorelease]);
        for (int index = 0; index < 8; index++) {
            id value = noted([new_mortal(index % BLOCK) autorelease]);
            owner.partner = objc_storeWeak(&weak, value);
            objc_setAssociatedObject(owner, &keys[index], value, OBJC_ASSOCIATION_RETAIN);
            CHECK(objc_loadWeak(&weak) == value);
        }
        __block int shared = 0;
        objc_autorelease(_Block_copy(^{
            shared++;
        }));
        @synchronized(@"short") {
            free((void *)class_copyMethodList([Mortal class], NULL));
        }
        @try {
            @throw owner;
        } @catch (id thrown) {
            CHECK(thrown == owner);
        }
    }
    CHECK(deaths == births && !objc_loadWeak(&weak));
}
