// A plug-in's +load, which runs under the dynamic linker's lock, waits for a thread that throws and catches.
// test: plugin parts/waiting_load.m
// test: timeout 20
#import "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>

@interface Host : NSObject
@end
@implementation Host
+ (BOOL)catchFrom:(void (^)(void))thrower {
    @try {
        thrower();
    } @catch (NSString *thrown) {
        return YES;
    }
    return NO;
}
@end

int main(void) { CHECK(dlopen("./waiting_load.so", RTLD_NOW) && objc_getClass("Waiter")); }
