// test: library animal_mrc.m
#import "animal.h"
#include <dlfcn.h>

@interface Bird : Animal
@property long feathers;
@end
@implementation Bird
+ (void)load {
    note("Bird");
    CHECK(dlopen("./fish.so", RTLD_NOW) && objc_getClass("Fish"));
}
- (NSString *)name {
    return @"a bird from a plug-in";
}
@end

@protocol Noisy
@end

@interface Animal (Noisy) <Noisy>
@property(readonly) int volume;
@end
@implementation Animal (Noisy)
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
+ (void)load {
    note("Noisy");
}
+ (const char *)kingdom {
    return "birds";
}
- (const char *)sound {
    return "tweet";
}
- (int)volume {
    return 11;
}
@end
