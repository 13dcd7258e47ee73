// A plug-in with a class of its own and a category that reaches every class.
#import <Foundation/Foundation.h>

@interface LateArrival : NSObject
@end
@implementation LateArrival
@end

@implementation NSObject (LateArrival)
- (BOOL)hasArrived {
    return YES;
}
@end
