// An object returned to a caller that does not claim it lives until the pool ends,
// whatever is claimed afterwards.
#import "cat.h"

__attribute__((noinline)) static id made(void) { return objc_autoreleaseReturnValue([Cat new]); }
__attribute__((noinline)) static id borrowed(id object) { return object; }
// What ARC emits for `id local = borrowed(object);` in a scope that then ends.
__attribute__((noinline)) static void use_under_arc(id object) {
    objc_release(objc_retainAutoreleasedReturnValue(borrowed(object)));
}

int main(void) {
    @autoreleasepool {
        use_under_arc(made());
        CHECK(deaths == 0);
        use_under_arc([[Cat new] autorelease]);
        CHECK(deaths == 0);
        made();
        @autoreleasepool {
            made();
        }
        CHECK(deaths == 1);
    }
    CHECK(deaths == 4);
}
