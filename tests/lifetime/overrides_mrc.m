// The runtime's shortcuts give way to each method that a class overrides, however the override arrives.
#import "cat.h"

@interface Allocating : Cat
@end
@implementation Allocating
+ (id)alloc {
    return note("alloc"), [super alloc];
}
@end

@interface Zoned : Cat
@end
@implementation Zoned
+ (id)allocWithZone:(NSZone *)zone {
    return note("zone"), [super allocWithZone:zone];
}
- (id)init {
    return note("init"), [super init];
}
@end

@interface Pooled : Cat
@end
@implementation Pooled
- (id)autorelease {
    return note("autorelease"), [super autorelease];
}
@end

@interface Hermit : Cat
@end
@implementation Hermit
- (BOOL)allowsWeakReference {
    return NO;
}
@end

// Keeps a count that the runtime cannot see.
@interface Accountant : Cat {
    int extra;
}
@end
@implementation Accountant
- (id)retain {
    return extra++, self;
}
- (oneway void)release {
    if (extra-- == 0) [self dealloc];
}
- (NSUInteger)retainCount {
    return (NSUInteger)extra + 1;
}
- (BOOL)retainWeakReference {
    return extra >= 0 && [self retain];
}
@end

@interface Lazy : Cat
@end
static id noted_retain(id self, SEL selector) { return note("retain"), _objc_rootRetain(self); }
@implementation Lazy
+ (void)initialize {
    class_addMethod(self, @selector(retain), (IMP)noted_retain, "@@:");
}
@end

static id noted_init(id self, SEL selector) { return note("init"), self; }
static id noted_alloc(Class self, SEL selector) { return note("alloc"), class_createInstance(self, 0); }

static void check_allocation(void) {
    for (int round = 0; round < 2; round++) {
        [objc_alloc([Allocating class]) release], [objc_allocWithZone([Allocating class]) release];
        [objc_alloc_init([Allocating class]) release], [[Allocating new] release];
        CHECK_NOTES("alloc alloc alloc");
        [objc_alloc([Zoned class]) release], [objc_allocWithZone([Zoned class]) release];
        [objc_alloc_init([Zoned class]) release];
        CHECK_NOTES("zone zone zone init");
    }
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil) && !objc_alloc_init(Nil));
}

// As a mocking library stubs a class method.
static void check_borrowed_metaclass(void) {
    Class mocked = objc_allocateClassPair([NSObject class], "Mocked", 0);
    objc_registerClassPair(mocked);
    Class mock = objc_allocateClassPair(mocked, "Mock", 0);
    objc_registerClassPair(mock);
    for (int round = 0; round < 2; round++) [objc_alloc(mocked) release];

    Class own = object_setClass(mocked, object_getClass(mock));
    class_addMethod(object_getClass(mock), @selector(alloc), (IMP)noted_alloc, "@@:");
    [objc_alloc(mocked) release];
    CHECK_NOTES("alloc");
    object_setClass(mocked, own);
    [objc_alloc(mocked) release];
    CHECK_NOTES("");
}

static void check_counting(void) {
    @autoreleasepool {
        id pooled = objc_autorelease([Pooled new]);
        objc_retainAutorelease(pooled);
        objc_retainAutoreleaseReturnValue(pooled);
        CHECK(PENDING() == 3 && COUNT(pooled) == 3);
        CHECK_NOTES("autorelease autorelease autorelease");
    }

    id weak, hermit = [Hermit new], accountant = [Accountant new];
    CHECK(!objc_initWeak(&weak, hermit) && !objc_loadWeakRetained(&weak));
    [hermit release];
    objc_storeWeak(&weak, accountant);
    CHECK(objc_loadWeakRetained(&weak) == accountant && [objc_retain(accountant) retainCount] == 3);
    deaths = 0;
    for (int i = 0; i < 3; i++) objc_release(accountant);
    CHECK(deaths == 1 && !objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);

    id lazy = class_createInstance(objc_getClass("Lazy"), 0);
    [lazy self];
    objc_release(objc_retain(lazy));
    CHECK_NOTES("retain");
    [lazy release];
}

// Replacing the root class's own methods reaches classes and instances that already exist.
static void check_swizzling(void) {
    Cat *cat = objc_alloc_init([Cat class]);
    Class root = [NSObject class];
    method_setImplementation(class_getInstanceMethod(root, @selector(init)), (IMP)noted_init);
    class_replaceMethod(object_getClass(root), @selector(alloc), (IMP)noted_alloc, "@@:");
    objc_release(objc_alloc_init([Cat class]));
    CHECK_NOTES("alloc init");

    class_addMethod(root, @selector(notedRetain), (IMP)noted_retain, "@@:");
    method_exchangeImplementations(class_getInstanceMethod(root, @selector(retain)),
                                   class_getInstanceMethod(root, @selector(notedRetain)));
    objc_release(objc_retain(cat));
    CHECK_NOTES("retain");
    objc_release(cat);
}

int main(void) {
    check_allocation();
    check_borrowed_metaclass();
    check_counting();
    check_swizzling();
}
