#import "world.h"
#include <dlfcn.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OBJECTS = 1 << 16, ROUNDS = 12 };

Item roots[ROOT_COUNT];
static __unsafe_unretained Tracked *live[MOST_OBJECTS];
static int made, current_round;

void print_number(double number) { printf("%g\n", number); }

void print_item(__unsafe_unretained Item item) {
    printf("%s %d\n", object_getClassName(item), ((Tracked *)item).serial);
}

void print_live(void) {
    for (int serial = 1; serial <= made; serial++)
        if (live[serial]) printf("%d:%d ", serial, (int)_objc_rootRetainCount(live[serial]));
    puts("live");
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
    // A retain that is still deferred shows here as a count that is too low.
    print_live();
    // So even a release can free an object that it does not own.
    if (_serial % 5 == 0) roots[_serial % ROOT_COUNT].left = nil;
}
@end

static void drop_links(Item item) {
    item.left = item.right = nil;
    item.written = nil;
}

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

static void exchange(Class cls, SEL first, SEL second) {
    method_exchangeImplementations(class_getInstanceMethod(cls, first), class_getInstanceMethod(cls, second));
}

static void toggle_large(void) {
    static IMP other = (IMP)replacement_large;
    other = method_setImplementation(class_getInstanceMethod(Plain.class, @selector(large)), other);
}

static void observed_set_number(id self, SEL _cmd, int number) {
    puts("observed");
    struct objc_super above = {self, Plain.class};
    ((void (*)(struct objc_super *, SEL, int))objc_msgSendSuper)(&above, _cmd, number);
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
        toggle_large();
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
    case 5: toggle_large(); break;
    case 6: observe(item); break;
    case 7:
        if (object_getClass(item) == Plain.class) object_setClass(item, Destructive.class);
        break;
    case 8:
        if (current_round > ROUNDS / 2 && !dlopen("./category.so", RTLD_NOW)) abort();
        break;
    case 9:
        if (pthread_create(&thread, NULL, change_on_thread, (__bridge void *)item) || pthread_join(thread, NULL))
            abort();
        break;
    case 10: drop_links(item); break;
    default: roots[choice / 16 % ROOT_COUNT] = make(choice / 128);
    }
}

// Gives the steps chains to follow.
static void replenish(void) {
    for (unsigned index = 0; index < ROOT_COUNT; index++) {
        if (!roots[index]) roots[index] = make((unsigned)made + index);
        if (!roots[index].left) roots[index].left = make((unsigned)made * 7 + index);
        if (!roots[index].left.right) roots[index].left.right = make((unsigned)made * 3 + index);
        if (!roots[index].written) roots[index].written = make((unsigned)made * 5 + index);
    }
}

int main(void) {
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
            print_live();
        }
    }
    for (int index = 0; index < ROOT_COUNT; index++) roots[index] = nil;
    print_live();
}
