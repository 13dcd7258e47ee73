// A root class of the user's own, built on the _objc_root functions.
#import "check.h"
#import <objc/objc-arc.h>

static id weak;

__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
@end
@implementation Root
+ (id)alloc {
    return _objc_rootAlloc(self);
}
+ (id)allocWithZone:(void *)zone {
    return note("zone"), _objc_rootAllocWithZone(self, zone);
}
- (id)init {
    return _objc_rootInit(self);
}
- (id)retain {
    return note("retain"), _objc_rootRetain(self);
}
- (void)release {
    note("release"), _objc_rootRelease(self);
}
- (id)autorelease {
    return note("autorelease"), _objc_rootAutorelease(self);
}
- (void)dealloc {
    CHECK(_objc_rootIsDeallocating(self) && !_objc_rootTryRetain(self) && object_getRetainCount_np(self) == 0);
    id late;
    CHECK(!objc_loadWeakRetained(&weak) && !objc_initWeakOrNil(&late, self) && !objc_storeWeakOrNil(&late, self));
    note("dealloc");
    _objc_rootDealloc(self);
}
@end

// The runtime counts these instances itself.
__attribute__((objc_root_class))
@interface Bare {
    Class isa;
}
@end
@implementation Bare
@end

// Spelling out -retain and -release does not make a -dealloc necessary.
__attribute__((objc_root_class))
@interface Minimal {
    Class isa;
}
@end
@implementation Minimal
- (void)_ARCCompliantRetainRelease {
}
- (id)retain {
    return objc_retain(self);
}
- (void)release {
    objc_release(self);
}
@end

int main(void) {
    for (int round = 0; round < 3; round++) {
        id minimal = class_createInstance(objc_getClass("Minimal"), 0);
        objc_storeWeak(&weak, minimal);
        objc_release(minimal);
        CHECK(!objc_loadWeakRetained(&weak));
    }

    id object = objc_alloc_init(objc_getClass("Root"));
    CHECK(_objc_rootRetainCount(object) == 1 && !_objc_rootIsDeallocating(object));
    CHECK(_objc_rootHash(object) == (uintptr_t)object);
    CHECK(_objc_rootTryRetain(object) && _objc_rootRetainCount(object) == 2 && !_objc_rootReleaseWasZero(object));
    objc_initWeak(&weak, object);
    @autoreleasepool {
        objc_autorelease(objc_retain(object));
    }
    objc_release(object);
    CHECK_NOTES("zone retain autorelease release release dealloc");

    // The caller of _objc_rootReleaseWasZero sends -dealloc itself.
    object = objc_alloc(objc_getClass("Root"));
    objc_storeWeak(&weak, object);
    CHECK(!objc_release_fast_no_destroy_np(objc_retain_fast_np(object)) && _objc_rootReleaseWasZero(object));
    CHECK_NOTES("zone");
    [object dealloc];
    CHECK_NOTES("dealloc");

    object = class_createInstance(objc_getClass("Bare"), 0);
    objc_storeWeak(&weak, object);
    CHECK(objc_loadWeakRetained(&weak) == object && object_getRetainCount_np(object) == 2);
    objc_release(object), objc_release(object);
    CHECK(!objc_loadWeakRetained(&weak));
}
