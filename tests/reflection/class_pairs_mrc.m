// Classes that are made, duplicated and disposed of at run time.
#import "cat.h"
#import "lists.h"

@interface Tabby : Cat <NSCopying> {
  @public
    long stripes;
}
@property(readonly) long stripes;
@end
@implementation Tabby
@synthesize stripes;
+ (int)answer {
    return 1;
}
- (int)answer {
    return 1;
}
- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}
@end

static int two(id self, SEL selector) { return 2; }
static int three(id self, SEL selector) { return 3; }
static void initialize(Class self, SEL selector) { note("%s", class_getName(self)); }

static void check_building(void) {
    char name[] = "Robot";
    Class robot = objc_allocateClassPair([Tabby class], name, 24), meta = object_getClass(robot);
    name[0] = '?';
    CHECK(!objc_getClass("Robot") && !objc_allocateClassPair(Nil, "Tabby", 0));
    memset(object_getIndexedIvars(robot), 0xFF, 24);
    memset(object_getIndexedIvars(meta), 0xFF, 24);
    CHECK(class_addIvar(robot, "flag", 1, 0, "c") && class_addIvar(robot, "owner", 8, 3, "@"));
    CHECK(class_addIvar(robot, "line", 64, 6, "[64c]") && !class_addIvar(robot, "flag", 1, 0, "c"));
    CHECK(!class_addIvar(meta, "shared", 1, 0, "c") && !class_addIvar(robot, "vast", SIZE_MAX - 4, 0, "c"));
    CHECK(class_addMethod(robot, @selector(answer), (IMP)two, "i@:"));
    CHECK(class_addMethod(meta, @selector(initialize), (IMP)initialize, "v@:"));
    objc_registerClassPair(robot);
    CHECK(objc_getClass("Robot") == robot && !class_addIvar(robot, "late", 1, 0, "c"));
    CHECK(!class_addIvar([Tabby class], "late", 1, 0, "c"));

    CHECK_LIST(class_copyIvarList(robot, &count), ivar_getName(item), "flag line owner");
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(robot, "owner")), 24);
    CHECK(ivar_getOffset(class_getInstanceVariable(robot, "line")) == 64 && class_getInstanceSize(robot) == 128);
    Tabby *object = [robot new];
    CHECK([object answer] == 2 && [robot answer] == 1 && (uintptr_t)object % 64 == 0);
    CHECK_NOTES("Robot");
    [object release];
    objc_disposeClassPair(robot);
    CHECK(!objc_getClass("Robot"));
}

// A new class may take the name and the address of an old one, but nothing else.
static void check_disposal(void) {
    int before = objc_getClassList(NULL, 0);
    Cat *cat = [Cat new];
    for (int round = 0; round < 200; round++) {
        Class cls = objc_allocateClassPair([Tabby class], "Mayfly", 0);
        class_addMethod(cls, @selector(answer), round % 2 ? (IMP)two : (IMP)three, "i@:");
        class_addProtocol(cls, @protocol(NSMutableCopying));
        class_addProperty(cls, "wings", (objc_property_attribute_t[]){{"T", "i"}}, 1);
        if (round % 10) {
            objc_registerClassPair(cls);
            CHECK(!objc_getAssociatedObject(cls, cat));
            objc_setAssociatedObject(cls, cat, cat, OBJC_ASSOCIATION_RETAIN);
            Tabby *object = [cls new];
            CHECK_EQUAL([object answer], round % 2 ? 2 : 3);
            [object release];
        }
        objc_disposeClassPair(cls);
    }
    CHECK(objc_getClassList(NULL, 0) == before && COUNT(cat) == 1);
    [cat release];
}

static void check_weak_reference(void) {
    Class cls = objc_allocateClassPair([NSObject class], "Brief", 0);
    objc_registerClassPair(cls);
    __weak id weak = cls;
    CHECK(weak == cls);
    objc_disposeClassPair(cls);
    CHECK(!weak);
}

static void check_root(void) {
    Class root = objc_allocateClassPair(Nil, "Origin", 0), meta = object_getClass(root);
    class_addMethod(root, @selector(answer), (IMP)two, "i@:");
    objc_registerClassPair(root);
    CHECK(!class_getSuperclass(root) && class_getSuperclass(meta) == root && object_getClass(meta) == meta);
    id object = class_createInstance(root, 0);
    CHECK(class_getInstanceSize(root) == 8 && [object answer] == 2 && [root answer] == 2);
    object_dispose(object);
}

static void check_layouts(void) {
    Class cls = objc_allocateClassPair([NSObject class], "Laid", 0);
    class_addIvar(cls, "strong", 8, 3, "@");
    class_addIvar(cls, "weak", 8, 3, "@");
    uint8_t layout[] = {0x01, 0};
    class_setIvarLayout(cls, layout);
    layout[0] = 0x11;
    class_setWeakIvarLayout(cls, layout);
    objc_registerClassPair(cls);
    CHECK_TEXT((const char *)class_getIvarLayout(cls), "\x01");
    CHECK_TEXT((const char *)class_getWeakIvarLayout(cls), "\x11");
}

static void check_duplicate(void) {
    Class twin = objc_duplicateClass([Tabby class], "Twin", 0);
    CHECK(twin == objc_getClass("Twin") && class_getSuperclass(twin) == [Cat class]);
    CHECK(class_getInstanceSize(twin) == 16 && class_getInstanceVariable(twin, "stripes") &&
          class_getProperty(twin, "stripes"));
    CHECK(class_conformsToProtocol(twin, @protocol(NSCopying)) && [twin answer] == 1);
    Tabby *copy = [twin new], *original = [Tabby new];
    copy->stripes = 4;
    method_setImplementation(class_getInstanceMethod(twin, @selector(answer)), (IMP)two);
    CHECK([copy class] == twin && copy.stripes == 4 && [copy answer] == 2 && [original answer] == 1);
    [copy release], [original release];
}

static void check_new_superclass(void) {
    Class parent = objc_allocateClassPair([Cat class], "Stepparent", 0);
    class_addMethod(parent, @selector(purr), (IMP)two, "i@:");
    class_addMethod(object_getClass(parent), @selector(purr), (IMP)three, "i@:");
    objc_registerClassPair(parent);
    CHECK(![Tabby respondsToSelector:@selector(purr)] && ![Tabby instancesRespondToSelector:@selector(purr)]);
    CHECK(class_setSuperclass([Tabby class], parent) == [Cat class]);
    CHECK([Tabby respondsToSelector:@selector(purr)] && [Tabby instancesRespondToSelector:@selector(purr)]);
}

int main(void) {
    check_building();
    check_disposal();
    check_weak_reference();
    check_root();
    check_layouts();
    check_duplicate();
    check_new_superclass();
}
