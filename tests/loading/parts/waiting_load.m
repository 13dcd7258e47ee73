#import "threads.h"
#import <Foundation/Foundation.h>

@interface NSObject (Host)
+ (BOOL)catchFrom:(void (^)(void))thrower;
@end

@interface Waiter : NSObject
@end
@implementation Waiter
+ (void)load {
    on_threads(1, ^{
        CHECK([objc_getClass("Host") catchFrom:^{
            @try {
                @throw @"thrown";
            } @finally {
                note("finally");
            }
        }]);
    });
    CHECK_NOTES("finally");
}
@end
