// A copied block keeps its strong captures alive and lets its weak ones go.
#import "cat.h"

int main(void) {
    @autoreleasepool {
        BOOL (^strongly)(void), (^weakly)(void);
        int (^counter)(void);
        {
            Cat *kept = [Cat new], *lost = [Cat new];
            __weak Cat *weak = lost;
            __block int calls = 0;
            strongly = ^BOOL {
                return kept != nil;
            };
            weakly = ^BOOL {
                return weak != nil;
            };
            counter = ^{
                return ++calls;
            };
            CHECK(weakly() && counter() == 1 && calls == 1);
        }
        CHECK(deaths == 1 && strongly() && !weakly() && counter() == 2);

        __weak id weakBlock = strongly;
        CHECK(weakBlock != nil);
        strongly = nil;
        CHECK(deaths == 2 && weakBlock == nil);
    }
}
