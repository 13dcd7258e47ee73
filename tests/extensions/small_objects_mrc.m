// Pointers whose low bits name their class, and whose other bits are their value.
#import "cat.h"

typedef struct {
    long values[4];
} Large;

@interface Small : NSObject
@end
@implementation Small
+ (void)initialize {
    note("initialize");
}
- (long)value {
    return (intptr_t)self >> OBJC_SMALL_OBJECT_SHIFT;
}
- (Large)large {
    return (Large){{[3] = self.value}};
}
- (long double)real {
    return self.value;
}
@end

@interface Smaller : Small
@end
@implementation Smaller
+ (void)initialize {
}
- (long)value {
    return [super value] - 1;
}
@end

static Small *small(long value, uintptr_t tag) { return (Small *)((uintptr_t)value << OBJC_SMALL_OBJECT_SHIFT | tag); }

int main(void) {
    Class cls = objc_getClass("Small");
    CHECK_ABORTS("tagged pointer", [small(1, 1) value]);
    CHECK(objc_registerSmallObjectClass_np(cls, 1) && objc_registerSmallObjectClass_np(objc_getClass("Smaller"), 7));
    CHECK(!objc_registerSmallObjectClass_np(cls, 7) && !objc_registerSmallObjectClass_np(cls, 4));
    CHECK(!objc_registerSmallObjectClass_np(cls, 0) && !objc_registerSmallObjectClass_np(cls, 8));

    CHECK(small(0, 1).value == 0 && small(-5, 1).value == -5 && small(5, 7).value == 4);
    CHECK_NOTES("initialize");
    Small *five = small(5, 1);
    CHECK(five.large.values[3] == 5 && five.real == 5 && object_getClass(five) == cls && [five isMemberOfClass:cls]);
    CHECK(objc_msg_lookup(five, @selector(value)) == class_getMethodImplementation(cls, @selector(value)));
    CHECK([five respondsToSelector:@selector(value)] && object_copy(five, 0) == five && !object_getIndexedIvars(five));

    id weak;
    objc_initWeak(&weak, five);
    @autoreleasepool {
        [[[five retain] autorelease] release];
    }
    [five release];
    CHECK(objc_loadWeakRetained(&weak) == five);
    objc_destroyWeak(&weak);
}
