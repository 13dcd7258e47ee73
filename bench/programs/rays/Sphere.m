#import "Sphere.h"

@implementation Sphere
- (Triple *)normalFor:(Triple *)ray {
    Triple *closest = [ray times:[ray dot:self.centre] / [ray dot:ray]];
    Triple *normal = [closest minus:self.centre];
    return [normal dot:normal] < self.radius * self.radius ? normal : nil;
}
@end
