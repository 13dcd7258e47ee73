// Pairs of operations, with one run at every instruction of the other.
// test: requires cpu=x86_64 native no-sanitizer
// test: flags -O2
#import "parts/mortals.h"
#import "parts/stepper.h"

static id first, second, weak, other_weak;
static Mortal *owner;
static char key;

static void load_and_use(id *variable) {
    id object = objc_loadWeakRetained(variable);
    CHECK(object);
    use_mortal(object);
    objc_release(object);
}

// The memory of a freed object gets another isa, or is given to malloc.
static void check_freed(id object, Class cls) { CHECK(*(Class volatile *)(void *)object != cls); }

static const Task check_all_dead = ^{
    CHECK_EQUAL(deaths, births);
    CHECK(!objc_loadWeakRetained(&weak) && !objc_loadWeakRetained(&other_weak));
};

static const Task release_first = ^{
    objc_release(first);
};

static void check_last_release(Kind kind) {
    __block Class cls;
    Task create = ^{
        objc_storeWeak(&weak, first = new_mortal(kind));
        cls = object_getClass(first);
    };
    Task after = ^{
        check_all_dead();
        check_freed(first, cls);
    };
    // The record and the memory go straight to another object, which the old variable must not find.
    Task release_and_reuse = ^{
        objc_release(first);
        objc_storeWeak(&other_weak, second = new_mortal(PLAIN));
    };
    Task load = ^{
        id object = objc_loadWeakRetained(&weak);
        CHECK(!object || (object == first && object != second));
        use_mortal(object);
        objc_release(object);
    };
    interleave(
        ^{
            create();
            second = nil;
        },
        load, release_and_reuse,
        ^{
            objc_release(second);
            after();
        });
    interleave(
        ^{
            objc_retain(first = new_mortal(kind));
        },
        release_first, release_first, after);
}

// The variable refers to a live object at every moment, so it never reads nil.
static void check_replaced_weak(Kind kind) {
    interleave(
        ^{
            objc_storeWeak(&weak, first = new_mortal(kind));
            second = new_mortal(PLAIN);
        },
        ^{
            load_and_use(&weak);
        },
        ^{
            objc_storeWeak(&weak, second);
            objc_release(first);
        },
        ^{
            objc_release(second);
            check_all_dead();
        });
}

// The first weak store moves the count to a side record.
static void check_moving_count(void) {
    Task create = ^{
        objc_retain(first = new_mortal(PLAIN));
    };
    Task store = ^{
        objc_storeWeak(&weak, first);
        objc_release(first);
    };
    interleave(
        create, store,
        ^{
            objc_release(objc_retain(first));
            objc_release(first);
        },
        check_all_dead);
    interleave(
        create, store,
        ^{
            objc_storeWeak(&other_weak, first);
            load_and_use(&other_weak);
            objc_release(first);
        },
        check_all_dead);
}

static void check_guarded_value(Kind kind, void (^set)(id), id (^get)(void)) {
    interleave(
        ^{
            set(first = new_mortal(kind));
            objc_release(first);
        },
        ^{
            @autoreleasepool {
                id value = get();
                CHECK(!value || objc_arc_autorelease_count_for_object_np(value) == 1);
                use_mortal(value);
            }
        },
        ^{
            set(nil);
        },
        check_all_dead);
}

static void check_guarded_values(Kind kind) {
    owner = class_createInstance([Mortal class], 0);
    check_guarded_value(
        kind,
        ^(id value) {
            owner.partner = value;
        },
        ^{
            return owner.partner;
        });
    // A value is commonly removed with another policy than it was set with.
    check_guarded_value(
        kind,
        ^(id value) {
            objc_setAssociatedObject(owner, &key, value, value ? OBJC_ASSOCIATION_RETAIN : OBJC_ASSOCIATION_ASSIGN);
        },
        ^{
            return objc_getAssociatedObject(owner, &key);
        });
}

@interface Greeter : NSObject
@end

@implementation Greeter
- (int)greet:(int)depth {
    return depth;
}

- (int)wrapper:(int)depth {
    CHECK_EQUAL(depth, 0);
    return [self wrapper:depth + 1];
}
@end

// Half an exchange would have the wrapper call itself.
static void check_exchange(SEL a, SEL b) {
    Greeter *greeter = [Greeter new];
    Method one = class_getInstanceMethod([Greeter class], a), other = class_getInstanceMethod([Greeter class], b);
    Task exchange = ^{
        method_exchangeImplementations(one, other);
    };
    interleave(
        ^{
            CHECK_EQUAL([greeter greet:0], 0);
        },
        ^{
            [greeter greet:0];
        },
        exchange,
        ^{
            CHECK_EQUAL([greeter greet:0], 1);
            exchange();
        });
    [greeter release];
}

int main(void) {
    start_stepper();
    check_moving_count();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        check_last_release(kind);
        check_replaced_weak(kind);
    }
    check_guarded_values(PLAIN);
    check_guarded_values(COUNTER);
    check_exchange(@selector(greet:), @selector(wrapper:));
    check_exchange(@selector(wrapper:), @selector(greet:));
}
