// Operations by the thread that an object is biased to, against those of a thread that ends the bias.
// test: requires cpu=x86_64 native no-sanitizer
// test: flags -O2
// test: timeout 180
#import "parts/mortals.h"
#import "parts/stepper.h"

static Mortal *object;
static id weak;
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

typedef void Operation(void);

// Each thread has a reference, which it gives up after its operation. The object is made on the thread that is stepped.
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
    Task after = ^{
        CHECK_EQUAL(deaths, births);
        CHECK(!objc_loadWeakRetained(&weak));
    };
    // A process has only so many barriers, so each race gets its own.
    CHECK_IN_CHILD(start_stepper(), interleave(create, a, b, after));
}

int main(void) {
    for (int has_record = 0; has_record < 2; has_record++) {
        race(has_record, retain_and_release, retain_and_release);
        race(has_record, store_weakly, retain_and_release);
        race(has_record, synchronize, synchronize);
        race(has_record, get_property, set_property);
    }
    race(true, load_weakly, load_weakly);
    race(true, load_weakly, retain_and_release);
}
