// Copying blocks to the heap.
#import "../support/objects.h"

CASE(block_copy, 300000) {
    Thing *thing = [Thing new];
    Leaf *leaf = [Leaf new];
    for (long i = 0; i < n; i++)
        thing.plain = ^{
            KEEP(leaf);
        };
}

CASE(block_weak_self, 100000) {
    Thing *thing = [Thing new];
    __block long sum = 0;
    for (long i = 0; i < n; i++) {
        __weak Thing *weakThing = thing;
        thing.plain = ^{
            sum += [weakThing value];
        };
        ((void (^)(void))thing.plain)();
    }
    thing.plain = nil;
    REQUIRE(sum == n);
}
