#import "super.h"

@implementation Horn (Elsewhere)
- (char)toneInCategory {
    return [super tone];
}
+ (char)toneInCategory {
    return [super tone];
}
@end
