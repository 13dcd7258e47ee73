// Stands for a library that was built for libobjc2, whose BOOL is unsigned.
// test: flags --no-plugin -fobjc-runtime=gnustep-2.2
// test: library gong.m
#import <Foundation/Foundation.h>
#define BOOL unsigned char
#import "gong.h"

@implementation OldGong
- (instancetype)init {
    _cracked = 1;
    return self;
}
- (SEL)strike:(int)times {
    return _cmd;
}
@end

SEL old_strike(Gong *gong) { return [gong strike:1]; }
SEL old_large(Gong *gong) { return [gong large].selector; }
SEL old_through_block(Gong *gong) { return [gong throughBlock]; }
SEL old_through_address(Gong *gong) { return [gong throughAddress]; }
int old_is_ringing(Gong *gong) { return gong->_ringing; }

void old_check_reflection(void) {
    SEL name = method_getName(class_getInstanceMethod([OldGong class], @selector(strike:)));
    CHECK_TEXT(sel_getType_np(name), ":20@0:8i16");
    CHECK(name == [[OldGong new] strike:1]);
    name = protocol_getMethodDescription(@protocol(Striking), name, YES, YES).name;
    CHECK_TEXT(sel_getType_np(name), ":20@0:8i16");
}
