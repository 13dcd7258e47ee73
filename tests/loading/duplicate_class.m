// Two images define one class name. The first keeps the name, and the user is told once.
// test: plugin parts/twin.m
// test: stderr \A.*Twin.*twin\.so.*\n\Z
#import "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>

@interface Twin : NSObject
@end
@implementation Twin
+ (const char *)home {
    return "program";
}
@end

int main(void) {
    CHECK(dlopen("./twin.so", RTLD_NOW));
    CHECK_TEXT([objc_getClass("Twin") home], "program");
}
