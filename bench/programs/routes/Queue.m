#import "Queue.h"

@implementation Visit
@end

static Visit *merge(Visit *first, Visit *second) {
    if (!first) return second;
    if (!second) return first;
    if (second.distance < first.distance) return merge(second, first);
    Visit *merged = merge(first.right, second);
    first.right = first.left;
    first.left = merged;
    return first;
}

@implementation Queue
- (void)add:(Town *)town {
    Visit *visit = [Visit new];
    visit.town = town;
    visit.distance = town.distance;
    self.top = merge(self.top, visit);
}

- (Visit *)takeNearest {
    Visit *nearest = self.top;
    self.top = merge(nearest.left, nearest.right);
    return nearest;
}
@end
