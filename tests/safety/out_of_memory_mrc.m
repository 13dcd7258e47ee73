// When memory really runs out, making an object gives nil, and what cannot fail stops with a message.
// test: requires no-sanitizer native
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/objc-arc.h>
#import <objc/runtime.h>
#include <sys/resource.h>

@interface Brick : NSObject {
  @public
    Brick *below;
}
@end
@implementation Brick
- (void)dealloc {
    [below release];
    [super dealloc];
}
@end

static void limit_memory(void) {
    FILE *status = fopen("/proc/self/statm", "r");
    char pages[32];
    CHECK(status && fgets(pages, sizeof pages, status) && !fclose(status));
    rlim_t limit = strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + (1 << 20);
    CHECK(!setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}));
}

static Brick *fill_memory(size_t extra_bytes, long *count) {
    Brick *top = nil;
    for (Brick *brick; (brick = class_createInstance([Brick class], extra_bytes)); top = brick, ++*count)
        brick->below = top;
    return top;
}

static Brick *remove_top(Brick *top) {
    Brick *below = top->below;
    top->below = nil;
    [top release];
    return below;
}

static void check_recovery(size_t extra_bytes) {
    for (int round = 0; round < 2; round++) {
        long count = 0;
        Brick *top = fill_memory(extra_bytes, &count);
        CHECK(count > 100);
        for (; top; count--) top = remove_top(top);
        CHECK_EQUAL(count, 0);
    }
}

static Brick *exhaust(void) {
    Brick *top = fill_memory(0, &(long){0});
    // musl keeps sizes apart. Volatile, or the optimiser takes an unused allocation to succeed.
    for (size_t size = 4096; size; size -= 16)
        for (void *volatile block; (block = malloc(size));) {
        }
    CHECK(![Brick new] && !objc_allocateClassPair([Brick class], "Wall", 0));
    return top;
}

int main(void) {
    for (size_t extra_bytes = SIZE_MAX; extra_bytes > SIZE_MAX - 64; extra_bytes--)
        CHECK(!class_createInstance([Brick class], extra_bytes));
    [[Brick new] release];
    limit_memory();
    check_recovery(500);
    check_recovery(0);

    CHECK_ABORTS("out of memory",
                 for (id weak, top = exhaust(); top; top = ((Brick *)top)->below) objc_initWeak(&weak, top));
    CHECK_ABORTS("out of memory", for (id top = exhaust();;) objc_autorelease(top));
    CHECK_ABORTS("out of memory", [exhaust() release]); // needs more stack
    CHECK_ABORTS("out of memory", for (id top = exhaust();;) _Block_copy(^{
                     return top;
                 }));
}
