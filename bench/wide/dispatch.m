// Sends in hard conditions, and making the classes that receive them.
#import "../support/harness.h"
#import "../support/root.h"
#include <stdlib.h>

// Each round of a case makes classes of its own.
static Class new_class(Class superclass) {
    static long made;
    return numbered_class(superclass, "Made", made++);
}

static Class new_class_with_method(Class superclass, SEL selector) {
    Class cls = new_class(superclass);
    class_addMethod(cls, selector, return_one, return_one_types);
    objc_registerClassPair(cls);
    return cls;
}

static long two(__attribute__((unused)) __unsafe_unretained id self, __attribute__((unused)) SEL selector) { return 2; }

// Replaces a method of the base of a line of classes, then sends it to an instance of the last.
static void swizzle_above(int depth, long n) {
    SEL selector = sel_registerName("swizzled");
    Class base = new_class_with_method([Leaf class], selector), last = base;
    for (int level = 0; level < depth; level++) {
        last = new_class_with_method(last, numbered_selector("level", level));
        [last class];
    }
    id object = [last new];
    start_clock();
    for (long i = 0; i < n; i++) {
        class_replaceMethod(base, selector, i & 1 ? (IMP)(void *)two : return_one, return_one_types);
        REQUIRE(SEND(object, selector) == 1 + (i & 1));
    }
}

CASE(swizzle_send, 5000) { swizzle_above(0, n); }
CASE(swizzle_send_inherited, 1000) { swizzle_above(20, n); }

// Adds a method to a class in use, then sends that one and an old one.
SCALED_CASE(add_method_send, 300) {
    SEL first = sel_registerName("first");
    Class cls = new_class_with_method([Leaf class], first);
    id object = [cls new];
    for (long i = 0; i < n; i++) {
        SEL added = numbered_selector("added", i);
        class_addMethod(cls, added, return_one, return_one_types);
        REQUIRE(SEND(object, added) + SEND(object, first) == 2);
    }
}

enum { deep = 200 };
static SEL levels[deep];

// The last of a line of classes, each of which adds one of `levels`.
static Class new_deep_class(void) {
    Class cls = [Leaf class];
    for (int level = 0; level < deep; level++) {
        levels[level] = numbered_selector("level", level);
        cls = new_class_with_method(cls, levels[level]);
    }
    return cls;
}

CASE(deep_send, 2000000) {
    id object = [new_deep_class() new];
    long sum = 0;
    start_clock();
    for (long i = 0; i < n; i++) sum += SEND(object, levels[i % deep]);
    REQUIRE(sum == n);
}

CASE(deep_responds_not, 500000) {
    Class cls = [new_deep_class() class];
    start_clock();
    for (long i = 0; i < n; i++) REQUIRE(!class_respondsToSelector(cls, @selector(absent)));
}

// An operation is one class, made and sent to for the first time.
CASE(deep_first_send, deep) {
    id object = [new_deep_class() new];
    for (long i = 0; i < n; i++) REQUIRE(SEND(object, levels[i]) == 1);
}

#if __has_feature(objc_arc)
CASE(deep_alloc_release, 50000) {
    Class cls = [new_deep_class() class];
    start_clock();
    for (long i = 0; i < n; i++) KEEP([[cls alloc] init]);
}
#endif

SCALED_CASE(class_create, 300) {
    for (long i = 0; i < n; i++) {
        SEL selector = numbered_selector("created", i);
        id object = [new_class_with_method([Leaf class], selector) new];
        REQUIRE(SEND(object, selector) == 1);
    }
}

// Random sends to one class of 500 methods, or 5,000.
SCALED_CASE(send_many_methods, 200000) {
    long count = n / 400;
    SEL *selectors = allocate(count, sizeof *selectors);
    Class cls = new_class([Leaf class]);
    for (long m = 0; m < count; m++) {
        selectors[m] = numbered_selector("method", m);
        class_addMethod(cls, selectors[m], return_one, return_one_types);
    }
    objc_registerClassPair(cls);
    id object = [cls new];
    long sum = 0;
    unsigned long state = 1;
    start_clock();
    for (long i = 0; i < n; i++) {
        SEL selector = selectors[next_random(&state) % (unsigned long)count];
        sum += SEND(object, selector);
    }
    REQUIRE(sum == n);
    free(selectors);
}

// Random sends of one selector to 1,000 classes, or 10,000.
SCALED_CASE(send_many_classes, 200000) {
    long count = n / 200;
    __strong id *objects = (__strong id *)allocate(count, sizeof(id));
    SEL selector = sel_registerName("common");
    for (long c = 0; c < count; c++) objects[c] = [new_class_with_method([Leaf class], selector) new];
    long sum = 0;
    unsigned long state = 1;
    start_clock();
    for (long i = 0; i < n; i++) {
        __unsafe_unretained id object = objects[next_random(&state) % (unsigned long)count];
        sum += SEND(object, selector);
    }
    stop_clock();
    REQUIRE(sum == n);
    for (long c = 0; c < count; c++) objects[c] = nil;
    free((void *)objects);
}
