#import <objc/NSObject.h>

@interface Vector : NSObject
@property(nonatomic) double x, y;
- (void)add:(Vector *)other scaledBy:(double)factor;
@end
