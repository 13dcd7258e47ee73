// Random work on shared objects, for any number of threads at once. One source of a program may import this.
//
// The operations share no lock or ordered atomic but the runtime's, except to pass objects around. So ThreadSanitizer
// reports an ordering that the runtime fails to give.
#pragma once
#import "mortals.h"
#import "random.h"
#import "threads.h"
#import <objc/message.h>

enum { OWNERS = 4, WEAKS = 16, SLOTS = 8, KEYS = 3, SELECTORS = 400 };

typedef struct {
    long values[4];
} Quad;

@interface Owner : Mortal {
  @public
    long visits; // under its monitor, as is `anchored`
    id anchored;
    id anchor; // a weak variable that refers to `anchored`
}
@property(atomic, copy) id copied;
@property(atomic) Quad quad;
@end

@implementation Owner
- (int)left {
    return -1;
}

- (int)right {
    return 1;
}
@end

@interface Heir : Owner
@end
@implementation Heir
@end

@interface Mortal (Copying) <NSCopying>
@end
@implementation Mortal (Copying)
- (id)copyWithZone:(NSZone *)zone {
    return [Mortal new];
}
@end

// Each sets its value in +initialize, from that of the class before it.
#define LAZY_CLASS(number, earlier)                                                                                    \
    static int lazy##number;                                                                                           \
    @interface Lazy                                                                                                    \
    ##number : NSObject @end                                                                                           \
    @implementation Lazy                                                                                               \
    ##number + (void)initialize { lazy##number = (earlier) + 1; }                                                      \
    @end                                                                                                               \
    static int lazy_value##number(void) {                                                                              \
        objc_release(objc_alloc_init(objc_getClass("Lazy" #number)));                                                  \
        return lazy##number;                                                                                           \
    }

LAZY_CLASS(1, 0)
LAZY_CLASS(2, lazy_value1())
LAZY_CLASS(3, lazy_value2())

static Owner *owners[OWNERS];
static id weaks[WEAKS];
static void *_Atomic slots[SLOTS];
static char keys[KEYS];
static long class_visits, literal_visits;
static atomic_long expected_visits;

static Owner *any_owner(void) { return owners[random_below(OWNERS)]; }
static id *any_weak(void) { return &weaks[random_below(WEAKS)]; }

// The rest of the work is done on one of these, which may be nil.
static id retain_any(void) {
    switch (random_below(4)) {
    case 0: return new_mortal(random_below(KIND_COUNT));
    case 1: return (id)atomic_exchange(&slots[random_below(SLOTS)], NULL);
    default: return objc_loadWeakRetained(any_weak());
    }
}

static void park(id object) { objc_release((id)atomic_exchange(&slots[random_below(SLOTS)], objc_retain(object))); }
static void store_weakly(id object) { CHECK(objc_storeWeak(any_weak(), object) == object); }

static void copy_weak(id object) {
    id copy, moved;
    objc_copyWeak(&copy, any_weak());
    objc_moveWeak(&moved, &copy);
    use_mortal(objc_loadWeak(&moved));
    objc_destroyWeak(&copy);
    objc_destroyWeak(&moved);
}

static void move_anchor(id object) {
    Owner *owner = any_owner();
    id anchored = objc_loadWeak(&owner->anchor);
    CHECK(anchored);
    use_mortal(anchored);
    if (!object) return;
    @synchronized(owner) {
        objc_storeWeak(&owner->anchor, object);
        objc_storeStrong(&owner->anchored, object);
    }
}

static void use_properties(id object) {
    use_mortal(any_owner().partner);
    use_mortal(any_owner().copied);
    any_owner().partner = object;
    any_owner().copied = object;
    Quad quad = any_owner().quad;
    CHECK(quad.values[0] == quad.values[3]);
    any_owner().quad = (Quad){{(long)object, 0, 0, (long)object}};
}

static void use_associations(id object) {
    id holder = random_below(4) ? any_owner() : (id)[Owner class];
    use_mortal(objc_getAssociatedObject(holder, &keys[random_below(KEYS)]));
    objc_setAssociatedObject(holder, &keys[random_below(KEYS)], object, OBJC_ASSOCIATION_RETAIN);
    if (!random_below(8)) objc_removeAssociatedObjects(holder);
    // A new value cannot close a cycle.
    use_mortal(objc_getAssociatedObject(object, &keys[random_below(KEYS)]));
    objc_setAssociatedObject(object, &keys[random_below(KEYS)], [new_mortal(PLAIN) autorelease],
                             OBJC_ASSOCIATION_RETAIN);
}

static void visit(id lock, long *visits) {
    @synchronized(lock) {
        @synchronized(lock) {
            ++*visits;
        }
    }
    TALLY(expected_visits);
}

static void use_monitors(id object) {
    Owner *owner = any_owner();
    visit(owner, &owner->visits);
    visit([Heir class], &class_visits);
    visit(@"short", &literal_visits);
    @synchronized(object) {
        use_mortal(object);
    }
}

static const char *name_of_selector(id self, SEL selector) { return sel_getName(selector); }

static void grow_caches(id object) {
    char name[32];
    snprintf(name, sizeof name, "message%u", random_below(SELECTORS));
    SEL selector = sel_registerName(name);
    class_addMethod(random_below(8) ? [Owner class] : [Heir class], selector, (IMP)name_of_selector, "*16@0:8");
    class_addMethod([Owner class], selector, (IMP)name_of_selector, "*16@0:8");
    CHECK_TEXT(((const char *(*)(id, SEL))objc_msg_lookup(any_owner(), selector))(nil, selector), name);
    CHECK(class_respondsToSelector(object_getClass(any_owner()), selector));
}

static void swizzle(id object) {
    CHECK_EQUAL(abs([any_owner() left]), 1);
    if (random_below(4)) return;
    method_exchangeImplementations(class_getInstanceMethod([Owner class], @selector(left)),
                                   class_getInstanceMethod([Owner class], @selector(right)));
    object_setClass(any_owner(), random_below(2) ? [Owner class] : [Heir class]);
}

static void create_class(id object) {
    CHECK_EQUAL(lazy_value3(), 3);
    if (random_below(8)) return;
    char name[32];
    snprintf(name, sizeof name, "Made%d", gettid());
    Class cls = objc_allocateClassPair([Mortal class], name, 0);
    CHECK(class_addIvar(cls, "room", 1 + random_below(700), random_below(8), "?"));
    objc_registerClassPair(cls);
    objc_setAssociatedObject(cls, keys, object, OBJC_ASSOCIATION_RETAIN);
    id instance = [objc_getClass(name) new], weak;
    objc_initWeak(&weak, instance);
    [instance release];
    CHECK(!objc_loadWeakRetained(&weak));
    objc_destroyWeak(&weak);
    objc_disposeClassPair(cls);
}

// Enough objects to overflow a thread's own stock of memory and side records.
static void make_crowd(id object) {
    id weak = nil;
    for (unsigned count = random_below(64) ? 0 : random_below(600); count > 0; count--)
        objc_storeWeak(&weak, [new_mortal(PLAIN) autorelease]);
    objc_destroyWeak(&weak);
}

static void (*const operations[])(id) = {
    park,           park,         store_weakly,     store_weakly, store_weakly, copy_weak,    move_anchor,
    use_properties, use_monitors, use_associations, grow_caches,  swizzle,      create_class, make_crowd,
};

static void work(unsigned steps) {
    while (steps--) {
        id object = retain_any();
        use_mortal(object);
        void *pool = objc_autoreleasePoolPush();
        operations[random_below(sizeof operations / sizeof *operations)](object);
        objc_autoreleasePoolPop(pool);
        objc_release(object);
    }
}

static void start_workload(void) {
    for (int index = 0; index < OWNERS; index++) {
        Owner *owner = owners[index] = [Owner new];
        objc_initWeak(&owner->anchor, owner->anchored = new_mortal(PLAIN));
    }
}

// For when no thread is working any more.
static void finish_workload(void) {
    long visits = class_visits + literal_visits;
    for (int index = 0; index < OWNERS; index++) {
        visits += owners[index]->visits;
        owners[index].copied = nil;
        objc_release(owners[index]->anchored);
        objc_release(owners[index]);
    }
    objc_removeAssociatedObjects([Owner class]);
    for (int index = 0; index < SLOTS; index++) objc_release((id)slots[index]);
    for (int index = 0; index < WEAKS; index++) CHECK(!objc_loadWeakRetained(&weaks[index]));
    CHECK_EQUAL(visits, expected_visits);
    CHECK_EQUAL(deaths, births);
}
