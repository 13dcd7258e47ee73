#import "Vector.h"

@interface Particle : NSObject
@property(nonatomic) Vector *position, *velocity;
@property(nonatomic) double mass;
- (void)fallTowards:(Particle *)other;
@end
