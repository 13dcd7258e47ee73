#import "Particle.h"

@implementation Particle
- (void)fallTowards:(Particle *)other {
    double dx = other.position.x - self.position.x;
    double dy = other.position.y - self.position.y;
    double pull = other.mass / (dx * dx + dy * dy + 100);
    self.velocity.x += dx * pull;
    self.velocity.y += dy * pull;
}
@end
