// Loaded while the program runs. It replaces an accessor by other code, and one accessor by another.
#import "world.h"

@implementation Plain (Later)
- (float)single {
    self.left = nil;
    return (float)self.right.tiny;
}
@end

@implementation Stranger (Later)
- (void)setSmall:(unsigned short)small {
    self.large = small;
}
@end
