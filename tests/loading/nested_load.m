// A library that a +load opens is usable at once, and its own +load methods wait until that one has returned.
// test: plugin parts/nested.m
// test: link -rdynamic
#import "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>
#import <objc/hooks.h>

static void announce(Class cls, struct objc_category *category) { note("announced"); }

@interface Outer : NSObject
@end
@implementation Outer
+ (void)load {
    _objc_load_callback = announce;
    CHECK(dlopen("./nested.so", RTLD_NOW) && objc_getClass("Inner"));
    note("Outer");
}
@end

@implementation Outer (Extra)
+ (void)load {
    note("Outer(Extra)");
}
@end

int main(void) { CHECK_NOTES("announced announced constructor Outer Inner Outer(Extra) Inner(Extra)"); }
