// A direct method takes no selector, so only a direct call may reach it.
// test: requires clang>=19 newest-abi
// test: flags -Wno-deprecated-declarations
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Adder : NSObject
@end
@implementation Adder
- (long)apply:(long)number {
    return number + 1;
}
@end

@interface Doubler : NSObject
@end
@implementation Doubler
- (long)apply:(long)number {
    return number * 2;
}
@end

@interface Machine : Adder
@property(direct) long setting;
- (long)run:(long)number __attribute__((objc_direct));
+ (SEL)ownName __attribute__((objc_direct));
@end

@implementation Machine
- (long)run:(long)number {
    return [super apply:number];
}
+ (SEL)ownName {
    return _cmd;
}
- (SEL)ordinary {
    return _cmd;
}
@end

int main(void) {
    Machine *machine = [Machine new];
    machine.setting = 5;
    CHECK_EQUAL([machine run:machine.setting], 6);
    class_setSuperclass([Machine class], [Doubler class]);
    CHECK_EQUAL([machine run:machine.setting], 10);

    CHECK([Machine ownName] == sel_registerName("ownName") && [machine ordinary] == @selector(ordinary));
    CHECK(![machine respondsToSelector:sel_registerName("run:")]);
    CHECK(![machine respondsToSelector:sel_registerName("setSetting:")]);
    CHECK(![Machine respondsToSelector:sel_registerName("ownName")]);
}
