#import <Foundation/Foundation.h>

@interface Zebra : NSObject
@end
@implementation Zebra
@end

@interface Zebu : NSObject
@end
@implementation Zebu
@end
