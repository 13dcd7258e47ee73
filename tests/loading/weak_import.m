// A weakly imported class that no image defines is Nil.
#import "check.h"
#import <Foundation/Foundation.h>

__attribute__((weak_import))
@interface Unicorn : NSObject
@end

@implementation Unicorn (Horn)
+ (void)load {
    note("Horn");
}
@end

int main(void) {
    CHECK([Unicorn class] == Nil && [Unicorn new] == nil && !objc_getClass("Unicorn"));
    CHECK_NOTES("");
}
