// Core Foundation's constants are set before a program's +load, also when the runtime starts after the libraries.
// test: requires foundation
// test: flags --gnustep --static-runtime
#import "check.h"
#import <Foundation/Foundation.h>

static CFNullRef null_at_load;

@interface Early : NSObject
@end

@implementation Early
+ (void)load {
    null_at_load = kCFNull;
}
@end

int main(void) {
    CHECK((__bridge id)null_at_load == [NSNull null]);
    CHECK((id)kCFBooleanFalse == (id) @NO);
}
