// Two threads. The time is for one operation of one thread.
#import "../support/objects.h"
#include <sched.h>

static void idle(long n) { (void)n; }

CASE(threads_foreign_retain, 2000000) {
    common = [Thing new];
    together(idle, retain_common, 1, n);
}

CASE(threads_same_retain, 500000) {
    common = [Thing new];
    together(retain_common, retain_common, 1, n);
}

CASE(threads_same_weak, 200000) {
    weak_common = common = [Thing new];
    together(load_common_weak, load_common_weak, 1, n);
}

CASE(threads_own_weak, 500000) { together(load_own_weak, load_own_weak, 1, n); }

CASE(threads_own_tree, tree_nodes) { together(build_linked_trees, build_linked_trees, 1, n); }

enum { ring_size = 4096 };
static void *_Atomic ring[ring_size];

static void produce(long n) {
    for (long i = 0; i < n; i++) {
        HELD Counted *object = [[Counted alloc] init];
        while (atomic_load_explicit(&ring[i % ring_size], memory_order_acquire)) sched_yield();
        atomic_store_explicit(&ring[i % ring_size], raw_retain((__bridge void *)object), memory_order_release);
    }
}

static void consume(long n) {
    for (long i = 0; i < n; i++) {
        void *object;
        while (!(object = atomic_load_explicit(&ring[i % ring_size], memory_order_acquire))) sched_yield();
        atomic_store_explicit(&ring[i % ring_size], NULL, memory_order_release);
        raw_release(object);
    }
}

// Objects are made on one thread and dropped on the other, while the maker drops its own reference.
CASE(threads_hand_over, 200000) {
    deaths = 0;
    together(produce, consume, 1, n);
    REQUIRE(deaths == n);
}
