// NSAutoreleasePool shares the runtime's stack of pools with @autoreleasepool.
#import "cat.h"
#import "raises.h"
#import "threads.h"

int main(void) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    [[Cat new] autorelease];
    @autoreleasepool {
        NSAutoreleasePool *inner = [[NSAutoreleasePool alloc] init];
        [inner addObject:[Cat new]];
        [NSAutoreleasePool addObject:[Cat new]];
        CHECK_EQUAL(PENDING(), 3);
        [inner release];
        CHECK(deaths == 2 && PENDING() == 1);
        CHECK_RAISES(NSInvalidArgumentException, "cannot be retained", [outer retain]);
        CHECK_RAISES(NSInvalidArgumentException, "cannot be autoreleased", [outer autorelease]);
    }

    // A pool that is never drained ends with the one around it.
    id skipped;
    objc_initWeak(&skipped, [NSAutoreleasePool new]);
    [[Cat new] autorelease];
    on_threads(1, ^{
        NSAutoreleasePool *own = [NSAutoreleasePool new];
        [[Cat new] autorelease];
        [own drain];
    });
    CHECK_EQUAL(deaths, 3);
    [outer drain];
    CHECK(deaths == 5 && PENDING() == 0 && !objc_loadWeakRetained(&skipped));
}
