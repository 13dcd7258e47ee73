#import "check.h"
#import <Foundation/Foundation.h>

@interface Inner : NSObject
@end
@implementation Inner
+ (void)load {
    note("Inner");
}
@end

@implementation Inner (Extra)
+ (void)load {
    note("Inner(Extra)");
}
@end

__attribute__((constructor)) static void construct(void) { note("constructor"); }
