// Whatever descends from a weakly imported class that no image defines is missing too, in any image.
// test: requires abi=apple
// test: library parts/orphan.m
#import "check.h"
#import "parts/orphan.h"

@interface Descendant : Orphan
@end
@implementation Descendant
+ (void)load {
    abort();
}
@end

@implementation Orphan (Extra)
+ (void)load {
    abort();
}
+ (long double)weight {
    return 1;
}
@end

int main(void) {
    CHECK(![Orphan class] && ![Descendant new] && [Descendant weight] == 0);
    CHECK(!objc_getClass("Orphan") && !objc_getClass("Descendant"));
}
