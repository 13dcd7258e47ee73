#import "Town.h"

@implementation Road
@end

@implementation Town
- (void)connectTo:(Town *)town length:(int)length {
    Road *road = [Road new];
    road.destination = town;
    road.length = length;
    road.next = self.roads;
    self.roads = road;
}
@end
