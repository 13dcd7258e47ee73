// Operations by the thread that an object is biased to, against those of a thread that revokes the bias.
// test: requires cpu=x86_64 native no-sanitizer exhaustive
// test: flags -O2
// test: timeout 400
#import "parts/mortals.h"
#import "parts/stepper.h"
#import <objc/objc-sync.h>

static Mortal *object;
static id weak, other_weak, successor;
static long inside;

static void retain_and_release(void) { objc_release(objc_retain(object)); }
static void store_weakly(void) { objc_storeWeak(&weak, object); }

static void load_weakly(void) {
    id loaded = objc_loadWeakRetained(&weak);
    CHECK(!loaded || loaded == object);
    objc_release(loaded);
}

static void synchronize(void) {
    @synchronized(object) {
        CHECK_EQUAL(++*(volatile long *)&inside, 1);
        CHECK_EQUAL(--*(volatile long *)&inside, 0);
    }
}

static void get_property(void) {
    @autoreleasepool {
        use_mortal(object.partner);
    }
}

static void set_property(void) { object.partner = nil; }

// The object then has to be sent -retain and -release, and its accessors take the lock.
static void stop_being_plain(void) {
    object_setClass(object, [Forwarder class]);
    retain_and_release();
    set_property();
}

static const Task check_all_dead = ^{
    if (successor) CHECK_EQUAL(object_getRetainCount_np(successor), 1);
    objc_release(successor);
    CHECK_EQUAL(deaths, births);
    CHECK(!objc_loadWeakRetained(&weak));
};

// Barriers are rationed, so each race gets its own. `create` runs on the thread that is stepped.
static void race_in_child(Task create, Task a, Task b) {
    CHECK_IN_CHILD(start_stepper(), interleave(create, a, b, check_all_dead));
}

typedef void Operation(void);

// Each thread has a reference, which it gives up after its operation.
static void race(bool has_record, Operation *one, Operation *other) {
    Task create = ^{
        objc_retain(object = [new_mortal_class() new]);
        if (has_record) store_weakly();
        Mortal *partner = [new_mortal_class() new];
        object.partner = partner;
        [partner release];
    };
    Task a = ^{
        one();
        objc_release(object);
    };
    Task b = ^{
        other();
        objc_release(object);
    };
    race_in_child(create, a, b);
}

// The loading thread has no reference, so the record that it looks at may go to another biased object.
static void race_with_recycling(void) {
    static Class cls;
    Task create = ^{
        successor = nil;
        object = [(cls = new_mortal_class()) new];
        store_weakly();
    };
    Task load = ^{
        id loaded = objc_loadWeakRetained(&weak);
        CHECK(!loaded || (loaded == object && loaded != successor));
        use_mortal(loaded);
        objc_release(loaded);
    };
    race_in_child(create, load, ^{
        objc_release(object);
        objc_storeWeak(&other_weak, successor = [cls new]);
        objc_release(objc_loadWeakRetained(&other_weak));
    });
}

// The record must outlast the object for as long as the holder is in the monitor.
static void race_with_death_in_monitor(void) {
    Task create = ^{
        objc_retain(object = [new_mortal_class() new]);
    };
    Task release = ^{
        objc_release(object);
    };
    race_in_child(
        create,
        ^{
            @synchronized(object) {
                release();
            }
        },
        release);
}

// The child loses the holder at whichever instruction it had reached, perhaps in the monitor.
static void race_with_fork(void) {
    Task create = ^{
        object = [new_mortal_class() new];
    };
    Task use = ^{
        retain_and_release();
        synchronize();
    };
    Task use_in_child = ^{
        pid_t child = fork();
        if (child == 0) {
            size_t count = object_getRetainCount_np(object);
            CHECK_EQUAL(object_getRetainCount_np(objc_retain(object)), count + 1);
            inside = 0;
            use();
            _exit(0);
        }
        int status = -1;
        CHECK(waitpid(child, &status, 0) == child && !status);
    };
    Task release = ^{
        objc_release(object);
    };
    CHECK_IN_CHILD(start_stepper(), interrupt(create, use, use_in_child, release));
}

int main(void) {
    for (int has_record = 0; has_record < 2; has_record++) {
        race(has_record, retain_and_release, retain_and_release);
        race(has_record, store_weakly, retain_and_release);
        race(has_record, synchronize, synchronize);
        race(has_record, get_property, set_property);
        race(has_record, get_property, stop_being_plain);
    }
    race(true, load_weakly, load_weakly);
    race(true, load_weakly, retain_and_release);
    race_with_recycling();
    race_with_death_in_monitor();
    race_with_fork();
}
