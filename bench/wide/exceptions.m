// Exceptions through deep stacks. An operation is one frame.
#import "../support/harness.h"
#import "../support/root.h"

typedef void Descent(Leaf *exception, long depth);

static long cleanups;

static NOINLINE void plain_frames(Leaf *exception, long depth) {
    if (depth == 0) @throw exception;
    plain_frames(exception, depth - 1);
    KEEP(exception);
}

static NOINLINE void finally_frames(Leaf *exception, long depth) {
    if (depth == 0) @throw exception;
    @try {
        finally_frames(exception, depth - 1);
    } @finally {
        cleanups++;
    }
}

@interface Unrelated : Root
@end
@implementation Unrelated
@end

static NOINLINE void unmatched_frames(Leaf *exception, long depth) {
    if (depth == 0) @throw exception;
    @try {
        unmatched_frames(exception, depth - 1);
    } @catch (Unrelated *unrelated) {
        REQUIRE(!unrelated);
    }
}

// Throws ten times, through a tenth of the frames each.
static void throw_through(Descent *descend, long frames) {
    Leaf *leaf = [Leaf new];
    int caught = 0;
    for (int i = 0; i < 10; i++) {
        @try {
            descend(leaf, frames / 10);
        } @catch (Leaf *exception) {
            caught++;
        }
    }
    REQUIRE(caught == 10);
}

SCALED_CASE(throw_deep, 2000) { throw_through(plain_frames, n); }
SCALED_CASE(throw_deep_unmatched, 2000) { throw_through(unmatched_frames, n); }

SCALED_CASE(throw_deep_finally, 1000) {
    cleanups = 0;
    throw_through(finally_frames, n);
    REQUIRE(cleanups == n);
}
