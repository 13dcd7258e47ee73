// Each change to a class acts at the very next send, also where the method was inlined or is called directly. Built
// with -flto, so that all of it is optimised.
#include "check.h"
#import <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <pthread.h>

#define SEPARATE __attribute__((noinline)) static

static int deaths, initialisations;

@interface Node : NSObject
@property(nonatomic) Node *next;
@property(atomic) Node *guarded;
@property(nonatomic, weak) Node *parent;
@property(nonatomic) int value;
@property(nonatomic) bool done;
@end

static Node *list;

@implementation Node
+ (void)initialize {
    initialisations++;
}

+ (int)initialisations {
    return initialisations;
}

- (void)dealloc {
    deaths++;
}

- (int)twice {
    return 2 * self.value;
}

- (int)thrice {
    return 3 * self.value;
}

// A copy of this would not assemble.
- (int)labelledValue {
    __asm__ volatile("only_label:");
    return self.value;
}

- (SEL)ownSelector {
    return _cmd;
}

- (Node *)lastAfter:(long)steps {
    return steps ? [self lastAfter:steps - 1] : self;
}

- (int)valueAfterDropping:(Node *)node {
    list = nil;
    int early_deaths = deaths;
    return node.value + 100 * early_deaths;
}

// At its deepest, this frees the nodes whose retains all its callers have put off.
- (int)sumCutting:(bool)throws {
    Node *next = self.next;
    if (next) return [next sumCutting:throws] + next.value;
    list.next = nil;
    if (throws) @throw [NSObject new];
    return 100 * deaths;
}
@end

@interface Aligned : Node
@property(nonatomic) char before;
@property(nonatomic) long double wide;
@end

@implementation Aligned
@end

@interface Bare : NSObject
@property(nonatomic) int value;
@end

@implementation Bare
- (instancetype)initWithValue:(int)value {
    if ((self = [super init])) _value += value;
    return self;
}
@end

@interface Recursion : NSObject
@property(nonatomic) Recursion *last;
@property(nonatomic) long total;
@end

@implementation Recursion
- (void)useLargeBuffer {
    char buffer[1 << 16];
    __asm__ volatile("" : : "r"(buffer) : "memory");
}

- (void)descend:(long)steps {
    if (steps)
        [self descend:steps - 1];
    else
        [self useLargeBuffer];
    self.total++;
}

- (void)add:(Recursion *)other {
    self.total = other.total + 1;
}

// A retain is still put off when this comes to its tail call.
- (void)remember:(long)steps {
    [self add:self];
    self.last = self;
    if (steps) [self remember:steps - 1];
}

- (void)lookUp:(long)steps {
    long table[] = {1, 2, 3, steps};
    _total += table[steps % 4];
    if (steps) [self passOn:steps - 1];
}

- (void)passOn:(long)steps {
    self.total++;
    [self lookUp:steps];
}
@end

static int seven(id self, SEL _cmd) { return 7; }

static Node *node_with(int value, Node *next) {
    Node *node = [Node new];
    node.value = value;
    node.next = next;
    return node;
}

static IMP replace(Class cls, SEL selector, IMP imp) {
    return method_setImplementation(class_getInstanceMethod(cls, selector), imp);
}

static void test_initialize_comes_first(void) { CHECK_EQUAL([Node initialisations], 1); }

SEPARATE int twice_or_thrice(Node *node, bool wants_thrice) { return wants_thrice ? node.thrice : node.twice; }

// The two methods share a guard, and the class has cached only one.
static void test_a_method_that_was_never_sent(void) {
    Node *node = node_with(5, nil);
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(twice_or_thrice(node, false), 10);
    IMP original = replace(Node.class, @selector(thrice), (IMP)seven);
    CHECK_EQUAL(twice_or_thrice(node, true), 7);
    replace(Node.class, @selector(thrice), original);
    CHECK_EQUAL(twice_or_thrice(node, true), 15);
}

static void test_an_override_that_is_added_later(void) {
    Class later = objc_allocateClassPair(Node.class, "Later", 0);
    objc_registerClassPair(later);
    Node *node = node_with(5, nil);
    object_setClass(node, later);
    for (int turn = 0; turn < 2; turn++) CHECK_EQUAL(twice_or_thrice(node, false), 10);
    class_addMethod(later, @selector(thrice), (IMP)seven, "i16@0:8");
    CHECK_EQUAL(twice_or_thrice(node, true), 7);
    class_addMethod(later, @selector(value), (IMP)seven, "i16@0:8");
    CHECK_EQUAL(twice_or_thrice(node, false), 14);
}

static void test_a_change_between_two_sends(void) {
    Node *node = node_with(1, nil);
    for (int turn = 0; turn < 3; turn++) {
        int before = node.twice;
        IMP original = replace(Node.class, @selector(value), (IMP)seven);
        CHECK_EQUAL(before + node.twice, 16);
        replace(Node.class, @selector(value), original);
    }
}

static void test_what_a_method_sees(void) {
    Aligned *node = [Aligned new];
    for (int turn = 0; turn < 3; turn++) {
        node.before = 1;
        node.wide = turn;
        CHECK(node.wide + node.before == turn + 1);
        CHECK_EQUAL(node.labelledValue, 0);
        CHECK(node.ownSelector == @selector(ownSelector));
        CHECK([node lastAfter:turn] == node);
    }
    const char *wide =
        (const char *)(__bridge void *)node + ivar_getOffset(class_getInstanceVariable(Aligned.class, "_wide"));
    CHECK(*(const long double *)wide == 2);
}

static void test_callers_own_what_a_callee_frees(void) {
    for (int turn = 0; turn < 6; turn++) {
        @autoreleasepool {
            list = node_with(1, node_with(2, node_with(3, node_with(4, nil))));
        }
        deaths = 0;
        @try {
            CHECK_EQUAL([list sumCutting:turn % 2], 9);
        } @catch (NSObject *thrown) {
            CHECK(turn % 2);
        }
        CHECK_EQUAL(deaths, 3);
    }
}

// The caller passes it straight from the variable.
static void test_a_method_owns_its_argument(void) {
    Node *receiver = [Node new];
    for (int turn = 0; turn < 3; turn++) {
        @autoreleasepool {
            list = node_with(turn, nil);
        }
        deaths = 0;
        CHECK_EQUAL([receiver valueAfterDropping:list], turn);
        CHECK_EQUAL(deaths, 1);
    }
}

SEPARATE int read_after_dropping(Node *child, bool is_weak) {
    Node *read = is_weak ? child.parent : child.guarded;
    child.guarded = nil;
    return read.value + 100 * deaths;
}

static void test_weak_and_atomic_reads_own_their_object(void) {
    Node *child = [Node new];
    for (int turn = 0; turn < 6; turn++) {
        @autoreleasepool {
            child.guarded = node_with(turn, nil);
            child.parent = child.guarded;
        }
        deaths = 0;
        CHECK_EQUAL(read_after_dropping(child, turn % 2), turn);
        CHECK(deaths == 1 && !child.parent);
    }
}

static void *marking_init(void *self, SEL _cmd) {
    if (object_getClass((__bridge id)self) == Bare.class) ((__bridge Bare *)self).value = 100;
    return self;
}

SEPARATE int made_value(void) {
    return [Bare new].value + [[Bare alloc] init].value + [[Bare alloc] initWithValue:1].value;
}

static void test_a_replaced_root_initialiser(void) {
    for (int turn = 0; turn < 3; turn++) CHECK_EQUAL(made_value(), 1);
    IMP original = replace(NSObject.class, @selector(init), (IMP)marking_init);
    CHECK_EQUAL(made_value(), 301);
    replace(NSObject.class, @selector(init), original);
}

// Each of these would need far more than the stack has, if a frame grew or a tail call were lost.
static void test_recursion_fits_the_stack(void) {
    Recursion *recursion = [Recursion new];
    [recursion descend:9999];
    CHECK_EQUAL(recursion.total, 10000);
    [recursion remember:999999];
    CHECK_EQUAL(recursion.total, 1010000);
    [recursion lookUp:1000000];
    CHECK_EQUAL(recursion.total, 125003760001);
    recursion.last = nil;
}

static void *finish(void *node) {
    ((__bridge Node *)node).done = true;
    return NULL;
}

static void *change_value(void *unused) { return (void *)replace(Node.class, @selector(value), (IMP)seven); }

// Neither loop has a call left in it.
static void test_loops_see_other_threads(void) {
    Node *node = node_with(1, nil);
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, finish, (__bridge void *)node), 0);
    while (!node.done) {
    }
    CHECK_EQUAL(pthread_join(thread, NULL), 0);

    CHECK_EQUAL(pthread_create(&thread, NULL, change_value, NULL), 0);
    while (node.twice != 14) {
    }
    void *original;
    CHECK_EQUAL(pthread_join(thread, &original), 0);
    replace(Node.class, @selector(value), (IMP)original);
}

int main(void) {
    test_initialize_comes_first();
    // The second turn has threads, and so counts in other ways.
    for (int turn = 0; turn < 2; turn++) {
        test_a_method_that_was_never_sent();
        test_a_change_between_two_sends();
        test_what_a_method_sees();
        test_callers_own_what_a_callee_frees();
        test_a_method_owns_its_argument();
        test_weak_and_atomic_reads_own_their_object();
        test_loops_see_other_threads();
    }
    test_an_override_that_is_added_later();
    test_a_replaced_root_initialiser();
    test_recursion_fits_the_stack();
}
