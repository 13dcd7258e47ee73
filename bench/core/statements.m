// The statements that call the runtime.
#import "../support/harness.h"
#import "../support/root.h"

CASE(synchronized, 500000) {
    Leaf *leaf = [Leaf new];
    for (long i = 0; i < n; i++) @synchronized(leaf) {
            KEEP(leaf);
        }
}

CASE(throw_catch, 5000) {
    Leaf *leaf = [Leaf new];
    long caught = 0;
    for (long i = 0; i < n; i++) {
        POOL {
            @try {
                @throw leaf;
            } @catch (Leaf *exception) {
                caught++;
            }
        }
    }
    REQUIRE(caught == n);
}
