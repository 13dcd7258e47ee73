#import <Foundation/Foundation.h>

@interface Lodger : NSObject
@end
@implementation Lodger
@end

@implementation NSString (Lodging)
- (void)lodge {
}
@end
