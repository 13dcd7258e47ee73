// Many live objects, of many sizes.
#import "../support/objects.h"
#include <stdlib.h>

static __strong id *new_things(long count) {
    __strong id *things = new_array(count);
    for (long i = 0; i < count; i++) things[i] = [Thing new];
    return things;
}

// All are made, then all are dropped.
SCALED_CASE(heap_burst, 200000) { drop_array(new_things(n), n); }

// Replaces objects at random, which scatters the free memory.
SCALED_CASE(heap_churn, 200000) {
    __strong id *things = new_things(n);
    unsigned long state = 1;
    start_clock();
    for (long i = 0; i < n; i++) things[next_random(&state) % (unsigned long)n] = [[Thing alloc] init];
    stop_clock();
    drop_array(things, n);
}

// Retains, messages and releases objects at random.
SCALED_CASE(heap_visit, 200000) {
    __strong id *things = new_things(n);
    unsigned long state = 1;
    long sum = 0;
    start_clock();
    for (long i = 0; i < n; i++) {
        HELD Thing *thing = things[next_random(&state) % (unsigned long)n];
        sum += [thing value];
    }
    stop_clock();
    REQUIRE(sum == n);
    drop_array(things, n);
}

// Loads weak references to different objects at random.
SCALED_CASE(heap_weak_visit, 100000) {
    __strong id *things = new_things(n);
    __weak id *slots = (__weak id *)allocate(n, sizeof(id));
    for (long i = 0; i < n; i++) slots[i] = things[i];
    unsigned long state = 1;
    start_clock();
    for (long i = 0; i < n; i++) REQUIRE(slots[next_random(&state) % (unsigned long)n]);
    stop_clock();
    drop_array(things, n);
    for (long i = 0; i < n; i++) slots[i] = nil;
    free((void *)slots);
}

// One pool holds them all.
SCALED_CASE(heap_pool, 200000) {
    @autoreleasepool {
        for (long i = 0; i < n; i++) {
            __autoreleasing Leaf *leaf = [[Leaf alloc] init];
            KEEP(leaf);
        }
    }
}

// The last release of a list's head ends every node, one inside the other.
SCALED_CASE(heap_chain, 2000) {
    Thing *head = nil;
    for (long i = 0; i < n; i++) {
        Thing *link = [[Thing alloc] init];
        link.plain = head;
        head = link;
    }
}

// Keeps a thousand objects alive and replaces one at random, with a size in the range.
static void churn_sizes(long n, unsigned long smallest, unsigned long largest) {
    enum { live = 1000 };
    __strong id *objects = new_array(live);
    unsigned long state = 1;
    for (long i = 0; i < n; i++) {
        unsigned long bytes = smallest + next_random(&state) % (largest - smallest);
        objects[next_random(&state) % live] = [Leaf allocWithExtraBytes:bytes];
    }
    drop_array(objects, live);
}

CASE(sizes_small, 300000) { churn_sizes(n, 0, 128); }
CASE(sizes_mixed, 200000) { churn_sizes(n, 0, 1024); }
CASE(sizes_large, 50000) { churn_sizes(n, 1024, 16384); }
CASE(sizes_huge, 3000) { churn_sizes(n, 65536, 262144); }
