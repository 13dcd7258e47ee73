#import "Vector.h"

@implementation Vector
- (void)add:(Vector *)other scaledBy:(double)factor {
    self.x += other.x * factor;
    self.y += other.y * factor;
}
@end
