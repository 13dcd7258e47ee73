// +load runs once for each class and category that defines it: superclasses first, then categories, then constructors.
#import "check.h"
#import <Foundation/Foundation.h>

@interface Grandparent : NSObject
@end
@interface Parent : Grandparent
@end
@interface Child : Parent
@end
@interface Heir : Child
@end
@interface Latecomer : NSObject
+ (const char *)greeting;
@end

@implementation Child (Early)
+ (void)load {
    note("Child(Early)");
}
@end

@implementation Child
+ (void)load {
    // Everything in the image is usable by now, categories and literals too.
    CHECK(self == objc_getClass("Child") && sel_isEqual(_cmd, @selector(load)));
    note("Child:%s", [Latecomer greeting]);
}
@end

@implementation Heir
@end

@implementation Parent
@end

@implementation Grandparent
+ (void)load {
    note("Grandparent");
}
+ (void)initialize {
    note("initialize");
}
@end

@implementation Child (Late)
+ (void)load {
    note("Child(Late)");
}
@end

@implementation Latecomer
+ (const char *)greeting {
    return "overridden";
}
@end

@implementation Latecomer (Polite)
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
+ (const char *)greeting {
    return @"hello".UTF8String;
}
@end

__attribute__((constructor)) static void construct(void) { note("constructor"); }

int main(void) { CHECK_NOTES("Grandparent Child:hello Child(Early) Child(Late) constructor"); }
