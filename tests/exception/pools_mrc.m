// An exception does not pop the pools that it leaves. The next pool out releases their objects, once.
#import "cat.h"
#import "parts/routes.h"
#import "threads.h"

static void throw_from_pools(int depth) {
    @autoreleasepool {
        [[Cat new] autorelease];
        depth ? throw_from_pools(depth - 1) : throw_object(@"thrown");
    }
}

static void leave_pools(void) {
    deaths = 0;
    @try {
        throw_from_pools(2);
    } @catch (NSString *thrown) {
        CHECK_EQUAL(deaths, 0);
    }
}

static void check_pools(void) {
    @autoreleasepool {
        leave_pools();
        @autoreleasepool {
            [[Cat new] autorelease];
        }
        CHECK(deaths == 1 && PENDING() == 3);
    }
    CHECK(deaths == 4 && PENDING() == 0);

    on_threads(1, ^{
        leave_pools();
    });
    CHECK_EQUAL(deaths, 3);
}

int main(void) { along_both_routes(check_pools); }
