#import "check.h"
#import <Foundation/Foundation.h>

@interface Host : NSObject
@end

@implementation Host (Guest)
+ (void)load {
    note("Guest");
}
- (int)guests {
    return 1;
}
@end

@interface Heir : Host
@property long fortune;
@end
@implementation Heir
+ (void)load {
    note("Heir");
}
@end
