#import "world.h"
#include <dlfcn.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OBJECTS = 1 << 20, ROUNDS = 12 };

Item roots[ROOT_COUNT];
static __unsafe_unretained Tracked *live[MOST_OBJECTS];
static int made, current_round;
static bool uses_threads;

void print_number(double number) { printf("%g\n", number); }

void print_item(__unsafe_unretained Item item) {
    printf("%s %d\n", object_getClassName(item), ((Tracked *)item).serial);
}

void print_live(void) {
    for (int serial = 1; serial <= made; serial++)
        if (live[serial]) printf("%d ", serial);
    puts("live");
}

// While a step runs, its optimised form may hold fewer references.
static void print_counts(void) {
    for (int serial = 1; serial <= made; serial++)
        if (live[serial]) printf("%d:%d ", serial, (int)_objc_rootRetainCount(live[serial]));
    puts("counts");
}

static void drop_links(Item item) {
    item.left = item.right = nil;
    item.written = nil;
}

@implementation Tracked
- (instancetype)init {
    if (!(self = [super init]) || made + 1 == MOST_OBJECTS) abort();
    _serial = ++made;
    live[_serial] = self;
    return self;
}

- (void)dealloc {
    printf("%d dies\n", _serial);
    live[_serial] = nil;
    // So even a release can free an object that it does not own.
    if (_serial % 3 == 0) drop_links(roots[_serial / 3 % ROOT_COUNT]);
}
@end

// Its getters free what their caller may have just read.
@interface Destructive : Plain
@end

@implementation Destructive
- (int)number {
    for (int index = 0; index < ROOT_COUNT; index++) drop_links(roots[index]);
    return 7;
}

- (Item)right {
    self.left = nil;
    return make((unsigned)made);
}
@end

@interface Throwing : Plain
@end

@implementation Throwing
- (long)large {
    drop_links(roots[0]);
    @throw [Tracked new];
}
@end

static long replacement_large(id self, SEL _cmd) { return -5; }

@interface Late : Stranger
@end

@implementation Late
+ (void)initialize {
    puts("initialize");
    class_addMethod(self, @selector(large), (IMP)replacement_large, "q16@0:8");
}
@end

@interface Proxy : Tracked
@property(nonatomic) Item target;
@end

@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector {
    return _target;
}
@end

Item make(unsigned choice) {
    switch (choice % 16) {
    case 0: return nil;
    case 1: return [Destructive new];
    case 2: return choice / 16 % 4 ? [Plain new] : [Throwing new];
    case 3: return [Counted new];
    case 4: return current_round > 2 ? [Late new] : [Stranger new];
    case 5:
    case 6:
    case 7: return [Stranger new];
    case 8: {
        Proxy *proxy = [Proxy new];
        proxy.target = [Plain new];
        return (Item)proxy;
    }
    default: return [Plain new];
    }
}

static bool is_inherited(Class cls, SEL selector) {
    return class_getInstanceMethod(cls, selector) == class_getInstanceMethod(Common.class, selector);
}

// Changes are undone after each step. Otherwise few guards would pass, and the fast paths would go untested.
enum { MOST_CHANGES = 4096 };
static struct {
    Method method;
    IMP imp;
} changes[MOST_CHANGES];
static int change_count;

static Method about_to_change(Class cls, SEL selector) {
    Method method = class_getInstanceMethod(cls, selector);
    if (!method || change_count == MOST_CHANGES) return NULL;
    changes[change_count].method = method;
    changes[change_count++].imp = method_getImplementation(method);
    return method;
}

void restore_methods(void) {
    for (; change_count; change_count--)
        method_setImplementation(changes[change_count - 1].method, changes[change_count - 1].imp);
}

static void exchange(Class cls, SEL first, SEL second) {
    // A subclass's method must not reach the other subclass's instances.
    if (is_inherited(cls, first) != is_inherited(cls, second)) {
        Method inherited = class_getInstanceMethod(cls, is_inherited(cls, first) ? first : second);
        class_addMethod(cls, method_getName(inherited), method_getImplementation(inherited),
                        method_getTypeEncoding(inherited));
    }
    Method one = about_to_change(cls, first);
    method_exchangeImplementations(one, about_to_change(cls, second));
}

static void replace_large(void) {
    method_setImplementation(about_to_change(Plain.class, @selector(large)), (IMP)replacement_large);
}

static void observed_set_number(id self, SEL _cmd, int number) {
    puts("observed");
    struct objc_super above = {self, Plain.class};
    ((void (*)(struct objc_super *, SEL, int))objc_msgSendSuper)(&above, _cmd, number);
}

static IMP usual_new;

static void *noisy_new(Class self, SEL _cmd) {
    puts("new");
    return ((void *(*)(Class, SEL))usual_new)(self, _cmd);
}

static void toggle_allocation(void) {
    if (!usual_new) usual_new = method_getImplementation(class_getClassMethod(NSObject.class, @selector(new)));
    Class meta = object_getClass(Holder.class);
    IMP next = class_getMethodImplementation(meta, @selector(new)) == usual_new ? (IMP)noisy_new : usual_new;
    class_replaceMethod(meta, @selector(new), next, "@16@0:8");
}

// As key-value observing does it.
static void observe(Item item) {
    static Class observing;
    if (!observing) {
        observing = objc_allocateClassPair(Plain.class, "Observing", 0);
        class_addMethod(observing, @selector(setNumber:), (IMP)observed_set_number, "v20@0:8i16");
        objc_registerClassPair(observing);
    }
    if (object_getClass(item) == Plain.class)
        object_setClass(item, observing);
    else if (object_getClass(item) == observing)
        object_setClass(item, Plain.class);
}

static void *change_on_thread(void *item) {
    @autoreleasepool {
        drop_links((__bridge Item)item);
        replace_large();
    }
    return NULL;
}

void disturb(unsigned choice, Item item) {
    Class cls = choice / 16 % 2 ? Plain.class : Stranger.class;
    pthread_t thread;
    switch (choice % 16) {
    case 0: exchange(cls, @selector(left), @selector(right)); break;
    case 1: exchange(cls, @selector(number), @selector(shared)); break;
    case 2: exchange(cls, @selector(setLeft:), @selector(setWritten:)); break;
    case 3: exchange(cls, @selector(written), @selector(peer)); break;
    case 4: exchange(cls, @selector(setRight:), @selector(setPeer:)); break;
    case 5: replace_large(); break;
    case 6: observe(item); break;
    case 7:
        if (object_getClass(item) == Plain.class) object_setClass(item, Destructive.class);
        break;
    case 8:
        if (current_round > ROUNDS / 2 && !dlopen("./category.so", RTLD_NOW)) abort();
        break;
    case 9:
        if (!uses_threads) break;
        if (pthread_create(&thread, NULL, change_on_thread, (__bridge void *)item) || pthread_join(thread, NULL))
            abort();
        break;
    case 10: drop_links(item); break;
    case 11: exchange(cls, @selector(first:second:), @selector(third:fourth:)); break;
    case 12:
        if (current_round > ROUNDS / 2) toggle_allocation();
        break;
    default: roots[choice / 16 % ROOT_COUNT] = make(choice / 128);
    }
}

// Gives the steps chains to follow.
static void replenish(void) {
    for (unsigned index = 0; index < ROOT_COUNT; index++) {
        if (!roots[index]) roots[index] = make((unsigned)made + index);
        if (!roots[index].left) roots[index].left = make((unsigned)made * 7 + index);
        if (!roots[index].left.right) roots[index].left.right = make((unsigned)made * 3 + index);
        if (!roots[index].right) roots[index].right = make((unsigned)made * 11 + index);
        if (!roots[index].written) roots[index].written = make((unsigned)made * 5 + index);
    }
}

void sever(void) {
    for (int index = 0; index < ROOT_COUNT; index++) {
        Item item = roots[index];
        roots[index] = nil;
        drop_links(item.left);
        drop_links(item);
        item.guarded = nil;
    }
    replenish();
}

void replace_method(unsigned choice, __unsafe_unretained Item item) {
    SEL selectors[] = { @selector(large), @selector(tiny), @selector(weigh:) };
    method_setImplementation(about_to_change(object_getClass(item), selectors[choice]), (IMP)replacement_large);
}

// Some ways of counting end with the first thread, so only a run with an argument starts any.
int main(int argc, char **argv) {
    uses_threads = argc > 1;
    for (current_round = 0; current_round < ROUNDS; current_round++) {
        for (int index = 0; steps[index]; index++) {
            @autoreleasepool {
                replenish();
                @try {
                    print_item(steps[index](roots[index % ROOT_COUNT], roots[current_round % ROOT_COUNT].left));
                } @catch (Tracked *thrown) {
                    print_item((Item)thrown);
                }
            }
            print_counts();
            restore_methods();
        }
    }
    for (int index = 0; index < ROOT_COUNT; index++) roots[index] = nil;
    print_counts();
}
