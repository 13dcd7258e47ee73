#import "Triple.h"

@implementation Triple
- (instancetype)initWithX:(double)x y:(double)y z:(double)z {
    if (!(self = [super init])) return nil;
    _x = x;
    _y = y;
    _z = z;
    return self;
}

+ (instancetype)tripleWithX:(double)x y:(double)y z:(double)z {
    return [[self alloc] initWithX:x y:y z:z];
}

- (Triple *)minus:(Triple *)other {
    return [Triple tripleWithX:self.x - other.x y:self.y - other.y z:self.z - other.z];
}

- (Triple *)times:(double)factor {
    return [Triple tripleWithX:self.x * factor y:self.y * factor z:self.z * factor];
}

- (double)dot:(Triple *)other {
    return self.x * other.x + self.y * other.y + self.z * other.z;
}
@end
