#import "gong.h"

@implementation Gong
+ (void)load {
    CHECK(_cmd == @selector(load) && @selector(strike:) == sel_registerName("strike:"));
    note("load");
}
- (SEL)strike:(int)times {
    return _cmd;
}
- (Large)large {
    return (Large){_cmd};
}
- (SEL)throughBlock {
    return ^{
        return _cmd;
    }();
}
- (SEL)throughAddress {
    SEL *volatile address = &_cmd;
    return *address;
}
@end

__attribute__((constructor(102))) static void construct(void) {
    CHECK(@selector(muffle) == sel_registerName("muffle"));
    note("constructor");
}
