// Blocks under ARC, with C++ objects among their captures.
// test: flags -Wno-arc-retain-cycles
#import "cat.h"

int live;

struct Tracked {
    const Tracked *self = this;
    Tracked() { live++; }
    Tracked(const Tracked &) { live++; }
    ~Tracked() {
        CHECK(self == this);
        live--;
    }
};

typedef int (^Probe)(void);

__attribute__((noinline)) static Probe make_probe(Cat *watched) {
    Tracked captured;
    __block Tracked shared;
    __block Cat *strong = [Cat new];
    __block __weak Cat *weak = watched;
    return ^{
        CHECK(captured.self == &captured && shared.self == &shared);
        strong = [Cat new];
        return weak ? 1 : 0;
    };
}

int main() {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Cat *watched = [Cat new];
        __attribute__((objc_precise_lifetime)) Probe probe = make_probe(watched);
        CHECK(live == 2 && deaths == 0 && probe() == 1 && deaths == 1);
        watched = nil;
        CHECK(probe() == 0 && deaths == 3);
    }
    CHECK(live == 0 && deaths == 4);

    __block Probe recursive;
    __block int depth = 0;
    recursive = ^{
        return ++depth < 5 ? recursive() : depth;
    };
    CHECK_EQUAL(recursive(), 5);
    recursive = nil;
}
