// An object returned to an ARC caller never enters the pool.
// test: requires O0 no-sanitizer
#import "cat.h"

@interface Shelter : NSObject
@property(atomic, strong) Cat *resident;
@property(nonatomic, weak) Cat *visitor;
@end
@implementation Shelter
+ (Cat *)stray {
    Cat *cat = [Cat new];
    return cat;
}
+ (Cat *)newCat {
    return [Cat new];
}
@end

int main(void) {
    @autoreleasepool {
        {
            Cat *cat = [Shelter stray];
            CHECK(COUNT(cat) == 1 && PENDING() == 0);
        }
        CHECK(deaths == 1);
        {
            Cat *cat = [Shelter newCat];
            CHECK(COUNT(cat) == 1 && PENDING() == 0);
        }
        [Shelter stray];
        CHECK(deaths == 3 && PENDING() == 0);

        Shelter *shelter = [Shelter new];
        shelter.resident = [Shelter stray];
        shelter.visitor = shelter.resident;
        for (int i = 0; i < 1000; i++) CHECK(shelter.visitor == shelter.resident);
        CHECK(PENDING() == 0);
        shelter.resident = nil;
        CHECK(deaths == 4 && shelter.visitor == nil);
    }
}
