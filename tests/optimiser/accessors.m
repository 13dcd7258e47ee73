// Sends to accessors are bypassed, and stop being so as soon as a program could tell.
// test: flags -O2
// test: with parts/box.m
// test: with parts/senders.m
// test: with parts/tables.m
// On AArch64, older clangs look a method up and then call it, which the optimiser leaves alone.
// test: requires no-sanitizer clang>=19
#include "check.h"
#import "parts/box.h"
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <pthread.h>

static void test_every_kind(void) {
    Box *other = [Box new], *box;
    other.number = 10;
    // The first turn fills the tables, and the second uses them.
    for (int turn = 0; turn < 2; turn++) {
        box = [Box new];
        fill(box, other);
        CHECK(total(box) == 1 - 3 + 65535 - 7 - (double)(1L << 40) + 0.75 + 1 + 20);
        CHECK([other give:other owner:box] == other);
    }
    const char *const tables[] = {
        "11_flag",    "12_tiny",     "13_small",       "14_number",     "15_large",    "16_text",
        "17_single",  "18_real",     "21_setFlag:",    "24_setNumber:", "28_setReal:", "36_next",
        "36_written", "46_setNext:", "46_setWritten:", "56_owner",      "66_setOwner:"};
    for (size_t index = 0; index < sizeof tables / sizeof *tables; index++)
        if (!entry_in(tables[index], Box.class)) FAIL("%s has no entry", tables[index]);
    CHECK(!entry_in("24_setSignal:", Box.class));
    CHECK(total(nil) == 0);
    fill(nil, other);

    // Only code that really reads the table can be misled by it.
    uint64_t *entry = entry_in("14_number", Box.class);
    *entry += sizeof(int);
    CHECK_EQUAL(number_of(box), 99);
    *entry -= sizeof(int);
}

static int answer(id self, SEL _cmd) { return 42; }

static void test_what_gets_no_entry(void) {
    Crate *crate = [Crate new];
    crate.number = 5;
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(number_of((Box *)crate), 5);

    enum { TAG = 7 };
    Class tagged = objc_allocateClassPair(NSObject.class, "Tagged", 0);
    class_addMethod(tagged, @selector(number), (IMP)answer, "i16@0:8");
    objc_registerClassPair(tagged);
    CHECK(objc_registerSmallObjectClass_np(tagged, TAG));
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(number_of((__bridge Box *)(void *)TAG), 42);
}

static Class new_subclass(int serial) {
    char name[32];
    snprintf(name, sizeof name, "Box%d", serial);
    Class cls = objc_allocateClassPair(Box.class, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

static void check_instance(Class cls, int expected) {
    Box *box = [cls new];
    box.number = 1;
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(number_of(box), expected);
}

// They share places in the table, and later ones get the addresses of earlier ones.
static void test_many_classes(void) {
    enum { COUNT = 80 };
    for (int round = 0; round < 2; round++) {
        Class classes[COUNT];
        for (int index = 0; index < COUNT; index++) {
            classes[index] = new_subclass(index);
            bool overrides = (index + round) % 2;
            if (overrides && index % 3) check_instance(classes[index], 1);
            if (overrides) class_addMethod(classes[index], @selector(number), (IMP)answer, "i16@0:8");
            check_instance(classes[index], overrides ? 42 : 1);
        }
        for (int index = 0; index < COUNT; index++) {
            objc_disposeClassPair(classes[index]);
            CHECK(!entry_in("14_number", classes[index]));
        }
    }
}

static void test_changed_methods(void) {
    Method number = class_getInstanceMethod(Box.class, @selector(number));
    IMP original = method_setImplementation(number, (IMP)answer);
    check_instance(Box.class, 42);
    CHECK(entry_in("36_next", Box.class));
    method_setImplementation(number, original);
    CHECK(entry_in("14_number", Box.class));
    check_instance(Box.class, 1);
}

static int retains;

static void *counting_retain(void *self, SEL _cmd) {
    retains++;
    return ((void *(*)(void *))_objc_rootRetain)(self);
}

@interface Watched : Box
@end

@implementation Watched
@end

static void test_retain_that_is_overridden_later(void) {
    Box *box = [Box new];
    box.next = [Watched new];
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(next_number(box), 0);
    class_addMethod(Watched.class, sel_registerName("retain"), (IMP)counting_retain, "@16@0:8");
    for (int turn = 1; turn <= 2; turn++) {
        CHECK_EQUAL(next_number(box), 0);
        CHECK_EQUAL(retains, turn);
    }
}

static void *take_away(void *argument) {
    Box *box = (__bridge Box *)argument;
    while (box.signal != 1) {
    }
    box.next = nil;
    box.signal = 2;
    return NULL;
}

// Each loop must see the other thread's store, and the reader must own `next` before it signals.
static void test_atomic_property_as_a_signal(void) {
    Box *box = [Box new];
    box.next = [Box new];
    box.next.number = 8;
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, take_away, (__bridge void *)box), 0);
    CHECK_EQUAL(read_while_taken(box), 8);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
}

int main(void) {
    @autoreleasepool {
        test_every_kind();
        test_what_gets_no_entry();
        test_many_classes();
        test_changed_methods();
        test_retain_that_is_overridden_later();
        test_atomic_property_as_a_signal();
    }
}
