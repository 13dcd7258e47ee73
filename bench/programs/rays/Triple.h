#import <objc/NSObject.h>

@interface Triple : NSObject
@property(nonatomic, readonly) double x, y, z;
+ (instancetype)tripleWithX:(double)x y:(double)y z:(double)z;
- (Triple *)minus:(Triple *)other;
- (Triple *)times:(double)factor;
- (double)dot:(Triple *)other;
@end
