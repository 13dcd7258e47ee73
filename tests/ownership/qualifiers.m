// What each of the four ownership qualifiers does to an object's count and lifetime.
// test: requires O0
#import "cat.h"

static void takes(Cat *cat) { CHECK(COUNT(cat) == 2); }

int main(void) {
    @autoreleasepool {
        Cat *cat = [Cat new];
        CHECK(COUNT(cat) == 1);
        {
            __strong Cat *second = cat;
            CHECK(COUNT(second) == 2);
        }
        {
            __unsafe_unretained Cat *borrowed = cat;
            CHECK(COUNT(borrowed) == 1);
        }
        takes(cat);

        __weak Cat *weak = cat;
        CHECK(COUNT(cat) == 1);
        CHECK(COUNT(weak) == 2); // A weak read holds the object for the length of the expression,
        CHECK(PENDING() == 0);   // and leaves nothing in the pool.

        @autoreleasepool {
            __autoreleasing Cat *pooled = cat;
            CHECK(COUNT(pooled) == 2);
            __autoreleasing Cat *fresh = [Cat new];
            CHECK(COUNT(fresh) == 1 && PENDING() == 2);
        }
        CHECK(COUNT(cat) == 1 && deaths == 1);

        cat = nil;
        CHECK(deaths == 2 && weak == nil);
        CHECK([weak description] == nil);

#pragma clang diagnostic ignored "-Warc-unsafe-retained-assign"
        __weak Cat *stillborn = [Cat new];
        CHECK(deaths == 3 && stillborn == nil);
    }
}
