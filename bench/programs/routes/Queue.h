#import "Town.h"

@interface Visit : NSObject
@property(nonatomic) Town *town;
@property(nonatomic) int distance;
@property(nonatomic) Visit *left, *right;
@end

// A skew heap.
@interface Queue : NSObject
@property(nonatomic) Visit *top;
- (void)add:(Town *)town;
- (Visit *)takeNearest;
@end
