// Each method that the runtime calls may use the whole runtime, wait for another thread that does, and throw.
// A checked build also stops at any lock that is taken out of order.
// test: flags -fexceptions
#import "parts/workload.h"
#import <objc/objc-accessors.h>

static _Thread_local bool armed, throws;

static void call_back(void) {
    if (!armed) return;
    armed = false;
    if (throws) @throw @"thrown";
    work(60);
    unsigned seed = random_seed;
    on_threads(1, ^{
        random_seed = seed;
        work(60);
    });
    // A lock that is chosen by address could be missed by chance, so this takes them all.
    for (int index = 0; index < 512; index++) objc_copyStruct(&(int){0}, &((int[512]){0})[index], 4, YES, NO);
}

static void initialize(id self, SEL selector) { call_back(); }

static BOOL resolve(Class self, SEL selector, SEL wanted) {
    call_back();
    return class_addMethod(self, wanted, (IMP)name_of_selector, "*16@0:8");
}

@interface Caller : Mortal
@end
@implementation Caller
- (instancetype)retain {
    call_back();
    return [super retain];
}

- (instancetype)autorelease {
    call_back();
    return [super autorelease];
}

- (BOOL)allowsWeakReference {
    call_back();
    return [super allowsWeakReference];
}

- (BOOL)retainWeakReference {
    call_back();
    return [super retainWeakReference];
}

- (id)copyWithZone:(NSZone *)zone {
    call_back();
    return [Mortal new];
}
@end

@interface Mourner : Mortal
@end
@implementation Mourner
+ (void)load {
    start_workload();
    armed = true;
    call_back();
}

- (void)dealloc {
    @try {
        call_back();
    } @finally {
        [super dealloc];
    }
}
@end

// The task gets a Caller that the owner holds in a property, an association and a weak variable.
static void check_call(bool may_throw, void (^task)(Owner *owner, Caller *caller)) {
    for (int throwing = 0; throwing <= may_throw; throwing++) {
        @autoreleasepool {
            Owner *owner = [[Owner new] autorelease];
            Caller *caller = [[Caller new] autorelease];
            owner.partner = caller;
            objc_setAssociatedObject(owner, keys, caller, OBJC_ASSOCIATION_RETAIN);
            objc_initWeak(&owner->anchor, caller);
            bool caught = false;
            throws = throwing;
            @try {
                armed = true;
                task(owner, caller);
            } @catch (NSString *thrown) {
                caught = true;
            }
            CHECK(!armed && caught == throws);
            owner.copied = nil;
        }
    }
}

#define CHECK_CALL(may_throw, ...)                                                                                     \
    check_call(may_throw, ^(Owner * owner, Caller * caller) {                                                          \
        __VA_ARGS__;                                                                                                   \
    })

static Class class_with(const char *class_method, IMP imp) {
    static int number;
    char name[32];
    snprintf(name, sizeof name, "Fresh%d", number++);
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    class_addMethod(object_getClass(cls), sel_registerName(class_method), imp, NULL);
    objc_registerClassPair(cls);
    return cls;
}

static pthread_key_t exit_key;

// Runs again after the runtime's own destructor has.
static void at_thread_exit(void *rounds_left) {
    work(60);
    objc_autorelease(new_mortal(PLAIN));
    if ((uintptr_t)rounds_left > 1) pthread_setspecific(exit_key, (char *)rounds_left - 1);
}

int main(void) {
    CHECK_CALL(true, [owner partner]);
    CHECK_CALL(true, owner.partner = caller);
    CHECK_CALL(true, owner.copied = caller);
    CHECK_CALL(true, objc_getAssociatedObject(owner, keys));
    CHECK_CALL(true, objc_setAssociatedObject(owner, keys, caller, OBJC_ASSOCIATION_RETAIN));
    CHECK_CALL(true, objc_setAssociatedObject(owner, keys, caller, OBJC_ASSOCIATION_COPY));
    CHECK_CALL(true, [class_with("initialize", (IMP)initialize) class]);
    CHECK_CALL(true, class_getInstanceMethod(class_with("resolveInstanceMethod:", (IMP)resolve), @selector(left)));
    // Compilers take it that these calls do not throw.
    CHECK_CALL(false, objc_storeWeak(&owner->anchor, caller));
    CHECK_CALL(false, objc_loadWeak(&owner->anchor));
    CHECK_CALL(false, objc_autorelease(_objc_rootRetain(caller)));

    CHECK_CALL(false, [[Mourner new] release]);
    CHECK_CALL(false, @autoreleasepool { [[Mourner new] autorelease]; });
    CHECK_CALL(true, id value = [Mourner new]; owner.partner = value;[value release]; owner.partner = nil);
    CHECK_CALL(true, id value = [Mourner new]; objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN);
                   [value release]; objc_setAssociatedObject(owner, keys, nil, OBJC_ASSOCIATION_RETAIN));
    CHECK_CALL(false, id holder = [Mortal new], value = [Mourner new];
               objc_setAssociatedObject(holder, keys, value, OBJC_ASSOCIATION_RETAIN);[value release];[holder release]);

    pthread_key_create(&exit_key, at_thread_exit);
    on_threads(2, ^{
        pthread_setspecific(exit_key, (void *)2);
    });
    finish_workload();
}
