// Finding compiled classes, and asking about them and their methods.
#import "cat.h"
#import "lists.h"

@interface Lion : Cat
@end
@implementation Lion
+ (void)roam {
}
- (double)hunt:(id)prey with:(NSRange)range {
    return 1;
}
- (void)roar {
}
@end

@implementation Lion (Lazy)
- (void)sleep {
}
@end

@interface Cub : Lion
@end
@implementation Cub
@end

static void check_hierarchy(void) {
    Class lion = objc_getClass("Lion"), meta = objc_getMetaClass("Lion"), root = objc_getRequiredClass("NSObject");
    CHECK(lion == [Lion class] && lion == objc_lookUpClass("Lion") && meta == object_getClass(lion));
    CHECK(!objc_getClass("Tiger") && !objc_lookUpClass("Tiger") && !objc_getMetaClass("Tiger"));
    CHECK_ABORTS("Tiger", objc_getRequiredClass("Tiger"));
    CHECK_TEXT(class_getName(meta), "Lion");
    CHECK(class_isMetaClass(meta) && !class_isMetaClass(lion));
    CHECK(class_getSuperclass(lion) == [Cat class] && class_getSuperclass(meta) == objc_getMetaClass("Cat"));
    CHECK(!class_getSuperclass(root) && class_getSuperclass(object_getClass(root)) == root);
    CHECK(object_getClass(meta) == object_getClass(root) &&
          object_getClass(object_getClass(root)) == object_getClass(root));
    CHECK_EQUAL(class_getVersion(lion), 0);
    class_setVersion(lion, 3);
    CHECK(class_getVersion(lion) == 3 && class_getVersion([Cub class]) == 0);

    Lion *object = [Lion new];
    CHECK(object_isClass(lion) && object_isClass(meta) && !object_isClass(object) && !object_isClass(@"tiny"));
    CHECK(object_setClass(object, [Cub class]) == lion && [object class] == [Cub class]);
    CHECK_TEXT(object_getClassName(object), "Cub");
    [object release];
}

static void check_class_lists(void) {
    unsigned count;
    Class *all = objc_copyClassList(&count), some[3] = {Nil};
    int found = 0;
    for (unsigned i = 0; i < count; i++) {
        CHECK(!class_isMetaClass(all[i]) && objc_getClass(class_getName(all[i])) == all[i]);
        found += all[i] == [Cub class] || all[i] == [NSObject class];
    }
    CHECK(found == 2 && !all[count]);
    CHECK(objc_getClassList(NULL, 0) == (int)count && objc_getClassList(some, 2) == (int)count && some[1] && !some[2]);
    free((void *)all);
}

static void check_methods(void) {
    Class lion = [Lion class];
    CHECK_LIST(class_copyMethodList(lion, &count), sel_getName(method_getName(item)), "hunt:with: roar sleep");
    CHECK_LIST(class_copyMethodList(object_getClass(lion), &count), sel_getName(method_getName(item)), "roam");
    CHECK_EMPTY(class_copyMethodList([Cub class], &count));
    free((void *)class_copyMethodList(lion, NULL));

    Method hunt = class_getInstanceMethod([Cub class], @selector(hunt:with:)),
           roam = class_getClassMethod(lion, @selector(roam));
    CHECK(hunt == class_getInstanceMethod(lion, @selector(hunt:with:)) && !class_getClassMethod(lion, @selector(roar)));
    CHECK(roam && roam == class_getClassMethod(object_getClass(lion), @selector(roam)));
    // A class inherits the instance methods of its root.
    SEL inherited = sel_registerName("onlyForInstances");
    CHECK(class_addMethod([NSObject class], inherited, (IMP)abort, "v@:") && class_getClassMethod(lion, inherited));
    CHECK(class_getClassMethod(lion, inherited) == class_getInstanceMethod(lion, inherited));
    CHECK(method_getImplementation(hunt) == class_getMethodImplementation(lion, @selector(hunt:with:)));
    CHECK_TEXT(method_getTypeEncoding(hunt), "d40@0:8@16{_NSRange=QQ}24");
    CHECK_EQUAL(method_getNumberOfArguments(hunt), 4);
    CHECK_COPIED_TEXT(method_copyReturnType(hunt), "d");
    CHECK_COPIED_TEXT(method_copyArgumentType(hunt, 3), "{_NSRange=QQ}");
    CHECK_COPIED_TEXT(method_copyArgumentType(hunt, 4), NULL);

    struct objc_method_description *description = method_getDescription(hunt), *other = method_getDescription(roam);
    CHECK(sel_isEqual(description->name, @selector(hunt:with:)) && sel_isEqual(other->name, @selector(roam)));
    CHECK_TEXT(description->types, method_getTypeEncoding(hunt));
}

static void check_selectors(void) {
    char name[] = "never:seen:";
    SEL selector = sel_registerName(name);
    name[0] = 'N';
    CHECK_TEXT(sel_getName(selector), "never:seen:");
    CHECK(selector == sel_getUid("never:seen:") && !sel_isEqual(selector, sel_registerName(name)));
    CHECK(sel_isEqual(sel_registerName("roar"), @selector(roar)) && !sel_isEqual(@selector(roar), NULL));
    CHECK(sel_isMapped(selector) && sel_isMapped(@selector(roar)) && sel_isMapped(@selector(neverSent)));
    _Alignas(16) static const char impostor[32] = "roar";
    CHECK(!sel_isMapped((SEL)(void *)impostor));
    CHECK_TEXT(sel_getName(sel_registerName("")), "");
}

int main(void) {
    check_hierarchy();
    check_class_lists();
    check_methods();
    check_selectors();
}
