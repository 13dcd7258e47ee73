// A whole program that extends Animal. The tests that import it differ in how they are compiled and linked.
#import "animal.h"

@protocol Unused
@end

@interface Dog : Animal <Unused>
@property long tricks;
@end
@implementation Dog
+ (void)load {
    note("Dog");
}
+ (const char *)kingdom {
    return [super kingdom] + 1;
}
- (const char *)sound {
    return strcmp([super sound], "silence") == 0 ? "woof" : "?";
}
@end

// No code names this class.
@interface Stray : Dog
@end
@implementation Stray
@end

@interface Animal (Legs)
@property(readonly) int legs;
@end
@implementation Animal (Legs)
+ (void)load {
    note("Legs");
}
- (int)legs {
    return 4;
}
@end

__attribute__((constructor)) static void construct(void) { note("%s", [Dog kingdom]); }

int main(void) {
    CHECK_NOTES("Animal Dog Legs nimals");
    Dog *dog = [objc_getClass("Stray") new];
    dog.tricks = 3;
    [dog fill];
    CHECK(dog.tricks == 3 && dog.legs == 4);
    dog.tricks = 0;
    CHECK([dog isFull]);
    CHECK_TEXT([dog sound], "woof");
    CHECK_TEXT(dog.name.UTF8String, "an animal from a library");
    CHECK(sel_isEqual(library_selector(), @selector(sound)) && library_protocol() == @protocol(Named));
    CHECK([dog conformsToProtocol:@protocol(Named)] && objc_getProtocol("Unused"));

    // Outside a position-independent executable, the block classes are copied into the program.
    __attribute__((objc_precise_lifetime)) id global =
                                                  ^{
                                                  },
                                              heap = ^{
                                                  [dog fill];
                                              };
    CHECK([global isKindOfClass:[NSObject class]] && [heap isKindOfClass:[NSObject class]]);
}
