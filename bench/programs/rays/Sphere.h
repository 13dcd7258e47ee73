#import "Triple.h"

@interface Sphere : NSObject
@property(nonatomic) Triple *centre;
@property(nonatomic) double radius;
// The normal, not of unit length, at the ray's closest point to the centre. nil if a ray from the origin misses.
- (Triple *)normalFor:(Triple *)ray;
@end
