#import <Foundation/Foundation.h>

__attribute__((visibility("hidden")))
@interface Twin : NSObject
@end
@implementation Twin
+ (const char *)home {
    return "plug-in";
}
@end
