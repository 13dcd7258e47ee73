// Objects that know whether they are dying, with each way of counting that the runtime has to deal with.
// One source of a program may import this, without ARC.
#pragma once
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/objc-arc.h>
#import <objc/runtime.h>
#include <stdatomic.h>

static atomic_long births, deaths;

// Relaxed, so that counting orders nothing that the runtime should have ordered.
#define TALLY(counter) atomic_fetch_add_explicit(&(counter), 1, memory_order_relaxed)

enum { ALIVE = 0x600DF00D };

@interface Mortal : NSObject {
  @public
    int pulse;
}
@property(atomic, retain) id partner;
@end

@implementation Mortal
- (instancetype)init {
    self = [super init];
    CHECK_EQUAL(pulse, 0);
    pulse = ALIVE;
    TALLY(births);
    return self;
}

- (void)use {
    CHECK_EQUAL(pulse, ALIVE);
}

- (void)dealloc {
    CHECK_EQUAL(pulse, ALIVE);
    pulse = 0;
    TALLY(deaths);
    [_partner release];
    [super dealloc];
}
@end

// Overrides counting, and leaves the count to the runtime.
@interface Forwarder : Mortal
@end

@implementation Forwarder
- (instancetype)retain {
    CHECK_EQUAL(pulse, ALIVE);
    return [super retain];
}

- (oneway void)release {
    [super release];
}
@end

// Keeps a count that the runtime cannot see.
@interface Counter : Mortal {
    atomic_long extra_references;
}
@end

@implementation Counter
- (instancetype)retain {
    CHECK(atomic_fetch_add_explicit(&extra_references, 1, memory_order_relaxed) >= 0);
    return self;
}

- (oneway void)release {
    if (atomic_fetch_sub_explicit(&extra_references, 1, memory_order_acq_rel) == 0) [self dealloc];
}

- (BOOL)retainWeakReference {
    long seen = atomic_load_explicit(&extra_references, memory_order_relaxed);
    while (seen >= 0 && !atomic_compare_exchange_weak(&extra_references, &seen, seen + 1)) {
    }
    return seen >= 0;
}
@end

// Dies inside its own monitor.
@interface Locker : Mortal
@end

@implementation Locker
- (oneway void)release {
    @synchronized(self) {
        [super release];
    }
}
@end

typedef enum { PLAIN, FORWARDER, COUNTER, LOCKER, BLOCK, KIND_COUNT } Kind;

// A block is as alive as the object that only it holds.
CHECK_FUNCTION id new_mortal(Kind kind) {
    switch (kind) {
    case FORWARDER: return [Forwarder new];
    case COUNTER: return [Counter new];
    case LOCKER: return [Locker new];
    case BLOCK: break;
    default: return [Mortal new];
    }
    Mortal *captive = [Mortal new];
    __block Mortal *shared = captive;
    id block = _Block_copy(^{
        CHECK(shared == captive);
        [captive use];
    });
    [captive release];
    return block;
}

// A new class each time, because one that has been shared often gets no bias.
CHECK_FUNCTION Class new_mortal_class(void) {
    static int made;
    char name[32];
    snprintf(name, sizeof name, "Mortal%d", made++);
    Class cls = objc_allocateClassPair([Mortal class], name, 0);
    objc_registerClassPair(cls);
    return cls;
}

// Runs the statements in a child process, after which every object must have died.
#define CHECK_IN_CHILD(...)                                                                                            \
    do {                                                                                                               \
        pid_t child = fork();                                                                                          \
        if (child == 0) {                                                                                              \
            __VA_ARGS__;                                                                                               \
            CHECK_EQUAL(deaths, births);                                                                               \
            _exit(0);                                                                                                  \
        }                                                                                                              \
        int status = -1;                                                                                               \
        CHECK(waitpid(child, &status, 0) == child && !status);                                                         \
    } while (0)

// Fails if the object, which may be nil, has begun to die.
CHECK_FUNCTION void use_mortal(id object) {
    if (!object || [object isKindOfClass:[Mortal class]])
        [object use];
    else
        ((void (^)(void))object)();
}
