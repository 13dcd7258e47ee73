// What +load autoreleases is released before main.
#import "cat.h"

@interface Litter : NSObject
@end
@implementation Litter
+ (void)load {
    [[Cat new] autorelease];
}
@end

int main(void) { CHECK(deaths == 1 && PENDING() == 0); }
