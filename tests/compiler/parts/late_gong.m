// test: library gong.m
#import "gong.h"

@implementation Gong (Late)
+ (SEL)muffle {
    return _cmd;
}
@end

SEL late_selector(void) { return @selector(strike:); }
