// test: flags --gnustep
#import "layers.h"

@implementation Lower {
    long _unknownToSubclasses[3];
}
- (NSString *)layers {
    memset(_unknownToSubclasses, 0xFF, sizeof _unknownToSubclasses);
    return @"lower";
}
+ (NSString *)layers {
    return @"Lower";
}
- (void)dealloc {
    note("lower");
}
@end

@implementation NSArray (Lower)
- (SEL)lowerSelector {
    CHECK([super isEqual:self]);
    return _cmd;
}
@end

NSArray *lower_literals(void) { return LITERALS; }
Protocol *lower_protocol(void) { return @protocol(Layered); }
