// Resident bytes for each object. A Leaf's own data is the eight bytes of its isa.
#import "../support/objects.h"
#import "../support/resident.h"

// The variables that refer to the objects are resident before a measurement starts.
static __strong id *objects;
static __weak id *weak_objects;
static double baseline;

static void prepare(long n) {
    common = [Thing new];
    objects = (__strong id *)resident_variables(n);
    weak_objects = (__weak id *)resident_variables(n);
    baseline = resident_bytes();
}

static void report_growth(long n) { report((resident_bytes() - baseline) / (double)n); }

static void make_objects(long n, unsigned long extra_bytes) {
    for (long i = 0; i < n; i++) objects[i] = [Leaf allocWithExtraBytes:extra_bytes];
}

static void drop_objects(long n) {
    for (long i = 0; i < n; i++) objects[i] = nil;
}

static void refer_weakly(long n) {
    for (long i = 0; i < n; i++) weak_objects[i] = objects[i];
}

static void associate(long n) {
    static char key;
    for (long i = 0; i < n; i++) objc_setAssociatedObject(objects[i], &key, common, OBJC_ASSOCIATION_RETAIN);
}

static void enter_monitors(long n) {
    for (long i = 0; i < n; i++) @synchronized(objects[i]) {
            KEEP(objects[i]);
        }
}

static void measure_leaves(long n, Workload *treatment) {
    prepare(n);
    make_objects(n, 0);
    if (treatment) treatment(n);
    report_growth(n);
}

SCALED_CASE(plain, 100000) { measure_leaves(n, NULL); }
SCALED_CASE(weakly_referenced, 100000) { measure_leaves(n, refer_weakly); }
SCALED_CASE(associated, 10000) { measure_leaves(n, associate); }
SCALED_CASE(with_monitor, 10000) { measure_leaves(n, enter_monitors); }

// What stays resident once every object of a burst is dead.
CASE(after_burst, 1000000) {
    prepare(n);
    make_objects(n, 48);
    drop_objects(n);
    report_growth(n);
}

CASE(after_weak_burst, 1000000) {
    prepare(n);
    make_objects(n, 48);
    refer_weakly(n);
    drop_objects(n);
    for (long i = 0; i < n; i++) weak_objects[i] = nil;
    report_growth(n);
}

// 104-byte objects, after bursts of other sizes whose memory they could reuse.
CASE(reuse_after_bursts, 500000) {
    prepare(n);
    for (unsigned long extra_bytes = 0; extra_bytes < 96; extra_bytes += 16) {
        make_objects(n, extra_bytes);
        drop_objects(n);
    }
    make_objects(n, 96);
    report_growth(n);
}
