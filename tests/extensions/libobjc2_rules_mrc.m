// What binaries that were built for libobjc2 expect of its extensions, with a root class of their own.
// test: flags --no-base
#import "check.h"
#import <objc/message.h>
#import <objc/objc-arc.h>
#import <objc/runtime.h>

typedef struct {
    double x, y, z;
} Position;

__attribute__((objc_root_class))
@interface Root {
  @public
    Class isa;
    Position position;
    void *pointer;
}
@end
@implementation Root
+ (void)initialize {
    note("initialize");
}
+ (void)_TrivialAllocInit {
}
+ (id)alloc {
    note("alloc");
    return class_createInstance(self, 0);
}
- (id)init {
    note("init");
    return self;
}
- (void)_ARCCompliantRetainRelease {
}
- (id)retain {
    return objc_retain_fast_np(self);
}
- (void)release {
    objc_release_fast_np(self);
}
- (id)autorelease {
    return objc_autorelease(self);
}
- (void)dealloc {
    object_dispose(self);
}
@end

@interface Announcer : Root
@end
@implementation Announcer
- (id)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

__attribute__((objc_root_class))
@interface NSAutoreleasePool
@end
@implementation NSAutoreleasePool
+ (void)use {
}
- (void)_ARCCompatibleAutoreleasePool {
}
@end

static Root *new_root(void) { return objc_alloc_init(objc_getClass("Root")); }

static void even_the_first_instance_skips_alloc_and_init(void) {
    objc_release(new_root());
    CHECK_NOTES("initialize");
}

static void types_that_differ_in_offsets_count_once(void) {
    const char *types[3];
    sel_registerTypedName_np("twice:", "i20@0:8i16");
    CHECK_TEXT(sel_getType_np(sel_registerTypedName_np("twice:", "i24@0:8i16")), "i24@0:8i16");
    CHECK_EQUAL(sel_copyTypes_np("twice:", types, 3), 1);
    CHECK_TEXT(types[0], "i20@0:8i16");
    sel_registerTypedName_np("twice:", "d24@0:8d16");
    CHECK_EQUAL(sel_copyTypedSelectors_np("twice:", NULL, 0), 2);
}

static void weak_references_are_deleted_only_at_death(void) {
    id object = new_root(), weak;
    objc_initWeak(&weak, object);
    CHECK(!objc_delete_weak_refs(object));
    CHECK(objc_loadWeakRetained(&weak) == object);
    CHECK(!objc_release_fast_no_destroy_np(object));
    CHECK(objc_release_fast_no_destroy_np(object));
    CHECK(objc_delete_weak_refs(object));
    CHECK(objc_loadWeakRetained(&weak) == nil);
    CHECK(weak == nil);
    object_dispose(object);
}

static void structures_travel_by_address_and_pointers_by_value(void) {
    Root *root = new_root();
    Position position = {1, 2, 3};
    void *value;
    object_setInstanceVariable(root, "position", &position);
    object_getInstanceVariable(root, "position", &value);
    CHECK(root->position.z == 3 && value == &root->position);
    object_setInstanceVariable(root, "pointer", &position);
    object_getInstanceVariable(root, "pointer", &value);
    CHECK(root->pointer == &position && value == &position);
    objc_release(root);
}

static void autorelease_is_sent_until_the_pool_class_is_in_use(void) {
    id first = objc_alloc(objc_getClass("Announcer")), second = objc_alloc(objc_getClass("Announcer"));
    forget_notes();
    void *pool = objc_autoreleasePoolPush();
    objc_autorelease(first);
    CHECK_NOTES("autorelease");
    [NSAutoreleasePool use];
    ((id(*)(id, SEL))objc_msgSend)(second, @selector(autorelease));
    CHECK_NOTES("autorelease");
    CHECK_EQUAL(objc_arc_autorelease_count_np(), 2);
    objc_autoreleasePoolPop(pool);
}

int main(void) {
    even_the_first_instance_skips_alloc_and_init();
    types_that_differ_in_offsets_count_once();
    weak_references_are_deleted_only_at_death();
    structures_travel_by_address_and_pointers_by_value();
    autorelease_is_sent_until_the_pool_class_is_in_use();
}
