// Code of both ABIs shares Base's classes and each other's, in one image and across two.
// test: requires foundation
// test: flags --gnustep -fobjc-arc-exceptions
// test: library parts/lower.m other-abi
// test: with parts/upper.m other-abi
#import "parts/layers.h"

@implementation Middle
- (NSString *)layers {
    return [[super layers] stringByAppendingString:@" middle"];
}
+ (NSString *)layers {
    return [[super layers] stringByAppendingString:@" Middle"];
}
- (void)dealloc {
    note("middle");
}
@end

static void check_inheritance(void) {
    Upper *upper = [[Upper alloc] initWithName:@"name" reason:@"reason" userInfo:nil];
    SET_IVARS(upper, lower);
    SET_IVARS(upper, middle);
    CHECK_TEXT(upper.layers.UTF8String, "lower middle upper");
    CHECK_TEXT(Upper.layers.UTF8String, "Lower Middle Upper");
    CHECK_TEXT(upper.categoryLayers.UTF8String, "lower");
    [upper checkIvars];
    CHECK_IVARS(upper, lower);
    CHECK([[upper valueForKey:@"lowerText"] isEqual:[upper valueForKey:@"middleText"]]);
    CHECK([upper.reason isEqual:@"reason"]);
    CHECK(lower_protocol() == @protocol(Layered) && [upper conformsToProtocol:@protocol(Layered)]);
}

static void check_literals(void) {
    NSArray *own = LITERALS, *other = lower_literals();
    CHECK([own isEqual:other] && [[NSSet setWithArray:own] isEqual:[NSSet setWithArray:other]]);
    for (NSArray *literals in @[ own, other ]) {
        CHECK_TEXT([literals[3] UTF8String], "caf\u00e9 \U0001F600");
        CHECK([literals[0] length] == 0 && [literals[3] length] == 7 && [literals[4] length] == 10);
        CHECK([literals[2] copy] == literals[2] && [literals[2] hash] == [[literals[2] mutableCopy] hash]);
        CHECK([literals[5] arrayByAddingObject:@1].count == 1 && [literals[6] allKeys].count == 0);
    }
    CHECK([own lowerSelector] == @selector(lowerSelector));
}

static void check_exceptions(void) {
    Middle *middle = [[Middle alloc] initWithName:@"name" reason:nil userInfo:nil];
    CHECK(upper_catch(^{
              [middle raise];
          }) == middle);
    @try {
        upper_catch(^{
            @throw [[Lower alloc] initWithName:@"passes" reason:nil userInfo:nil];
        });
    } @catch (Lower *lower) {
        note("%s", lower.name.UTF8String);
    } @
    try {
        upper_catch(^{
            [@[] objectAtIndex:1];
        });
    } @catch (NSException *exception) {
        note("%s", exception.name.UTF8String);
    }
    CHECK_NOTES("passes NSRangeException");
}

int main(void) {
    @autoreleasepool {
        check_inheritance();
    }
    CHECK_NOTES("middle lower");
    @autoreleasepool {
        check_literals();
        check_exceptions();
    }
}
