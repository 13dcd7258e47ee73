// Sending messages.
#import "../support/harness.h"
#import "../support/root.h"

@interface Receiver : Root
@end
@implementation Receiver
- (long)value {
    return 1;
}
@end

@interface Overrider : Receiver
@end
@implementation Overrider
- (long)value {
    return [super value] + 1;
}
@end

CASE(send, 5000000) {
    Receiver *receiver = [Receiver new];
    long sum = 0;
    for (long i = 0; i < n; i++) sum += [receiver value];
    REQUIRE(sum == n);
}

CASE(send_super, 2000000) {
    Overrider *overrider = [Overrider new];
    long sum = 0;
    for (long i = 0; i < n; i++) sum += [overrider value];
    REQUIRE(sum == 2 * n);
}

// Random sends over 2,000 classes of 16 methods each, drawn from 8,000 selectors.
CASE(send_many, 500000) {
    enum { classes = 2000, methods = 16, names = 8000 };
    static id objects[classes];
    static SEL selectors[classes][methods];
    for (int c = 0; c < classes && !objects[c]; c++) {
        Class cls = numbered_class([Leaf class], "Many", c);
        for (int m = 0; m < methods; m++) {
            selectors[c][m] = numbered_selector("many", (c * 7919 + m * 499) % names);
            class_addMethod(cls, selectors[c][m], return_one, return_one_types);
        }
        objc_registerClassPair(cls);
        objects[c] = [cls new];
    }
    long sum = 0;
    unsigned long state = 1;
    for (long i = 0; i < n; i++) {
        unsigned long random = next_random(&state), c = (random >> 8) % classes;
        __unsafe_unretained id object = objects[c];
        sum += SEND(object, selectors[c][random % methods]);
    }
    REQUIRE(sum == n);
}

CASE(responds, 2000000) {
    Class cls = [Overrider class];
    long sum = 0;
    for (long i = 0; i < n; i++) sum += class_respondsToSelector(cls, i & 1 ? @selector(value) : @selector(absent));
    REQUIRE(sum == n / 2);
}
