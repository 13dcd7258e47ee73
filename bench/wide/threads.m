// More threads than cores, short threads, and objects that die away from home. Unless a case says otherwise, the
// time is for one operation of one thread.
#import "../support/objects.h"

static void on_eight_threads(Workload *workload, long n) {
    weak_common = common = [Thing new];
    together(workload, workload, 7, n);
}

static void make_objects(long n) {
    for (long i = 0; i < n; i++) KEEP([[Thing alloc] init]);
}

static long guarded_count;

static void enter_common_monitor(long n) {
    for (long i = 0; i < n; i++) @synchronized(common) {
            guarded_count++;
        }
}

static void swap_common_property(long n) {
    Leaf *leaf = [Leaf new];
    for (long i = 0; i < n; i += 100) @autoreleasepool {
            for (int j = 0; j < 100; j++) {
                common.guarded = leaf;
                KEEP(common.guarded);
            }
        }
}

static void swap_common_association(long n) {
    static char key;
    Leaf *leaf = [Leaf new];
    for (long i = 0; i < n; i += 100) @autoreleasepool {
            for (int j = 0; j < 100; j++) {
                objc_setAssociatedObject(common, &key, leaf, OBJC_ASSOCIATION_RETAIN);
                KEEP(objc_getAssociatedObject(common, &key));
            }
        }
}

static void outlive_weak_references(long n) {
    __weak Leaf *weak;
    for (long i = 0; i < n; i++) {
        HELD Leaf *leaf = [[Leaf alloc] init];
        weak = leaf;
    }
    REQUIRE(weak == nil);
}

CASE(threads_eight_alloc, 100000) { on_eight_threads(make_objects, n); }
CASE(threads_eight_trees, tree_nodes) { on_eight_threads(build_linked_trees, n); }
CASE(threads_eight_weak_lifecycle, 30000) { on_eight_threads(outlive_weak_references, n); }
CASE(threads_eight_same_retain, 200000) { on_eight_threads(retain_common, n); }
CASE(threads_eight_same_weak, 100000) { on_eight_threads(load_common_weak, n); }
CASE(threads_eight_same_property, 30000) { on_eight_threads(swap_common_property, n); }
CASE(threads_eight_same_association, 30000) { on_eight_threads(swap_common_association, n); }

CASE(threads_eight_same_monitor, 50000) {
    guarded_count = 0;
    on_eight_threads(enter_common_monitor, n);
    REQUIRE(guarded_count == 8 * n);
}

static __strong id *batch;

static void idle(long n) { (void)n; }

static void fill_batch(long n) {
    batch = new_array(n);
    for (long i = 0; i < n; i++) batch[i] = [[Counted alloc] init];
}

static void drop_batch(long n) { drop_array(batch, n); }

// A whole batch dies on another thread while its maker lives on.
SCALED_CASE(threads_die_elsewhere, 100000) {
    deaths = 0;
    fill_batch(n);
    together(idle, drop_batch, 1, n);
    REQUIRE(deaths == n);
}

// A whole batch outlives the thread that made it.
SCALED_CASE(threads_outlive_maker, 100000) {
    deaths = 0;
    together(idle, fill_batch, 1, n);
    drop_batch(n);
    REQUIRE(deaths == n);
}

static void visit_batch(long n) {
    for (long i = 0; i < n; i++) {
        HELD id object = batch[i];
        KEEP(object);
    }
}

// Another thread is the first to retain each object, while its maker lives on.
SCALED_CASE(threads_first_visit, 100000) {
    fill_batch(n);
    start_clock();
    together(idle, visit_batch, 1, n);
    stop_clock();
    drop_batch(n);
}

static void short_job(long n) {
    @autoreleasepool {
        for (long i = 0; i < n; i++) {
            __autoreleasing Thing *thing = [[Thing alloc] init];
            thing.delegate = common;
            thing.plain = [Leaf allocWithExtraBytes:16 * (unsigned long)i];
        }
    }
}

// An operation is a thread's whole life.
SCALED_CASE(threads_short, 400) {
    common = [Thing new];
    for (long i = 0; i < n; i += 4) together(idle, short_job, 4, 10);
}
