// What GNUstep Base, and code written for it, expects of the classes that the runtime supplies: blocks and protocols.
// test: requires foundation
// test: flags --gnustep
// test: library parts/keeper_mrc.m
// test: library parts/borrower.m
#import <objc/NSObject.h>

@interface Witness : NSObject
@end

#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@implementation Witness
- (void)dealloc {
    note("freed");
}
@end

void keep_by_call(void (^block)(void));
void keep_by_message(void (^block)(void));
void call_and_drop_kept(void);
void call_twice(void (^block)(void));

static __attribute__((noinline)) void lend_block(void (*borrow)(void (^)(void))) {
    Witness *witness = [Witness new];
    borrow(^{
        note("%s", object_getClassName(witness));
    });
}

static __attribute__((noinline)) void overwrite_stack(void) {
    volatile char bytes[4096];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = 1;
}

static void manual_code_gets_a_copy(void (*keep)(void (^)(void))) {
    lend_block(keep);
    overwrite_stack();
    CHECK_NOTES("");
    call_and_drop_kept();
    CHECK_NOTES("Witness freed");
}

static __attribute__((noinline)) NSArray *make_holders(int number) {
    return @[
        [NSPredicate predicateWithBlock:^BOOL(NSNumber *item, NSDictionary *bindings) {
            return item.intValue == number;
        }],
        [NSTimer timerWithTimeInterval:9
                               repeats:NO
                                 block:^(NSTimer *timer) {
                                     note("timer:%d", number);
                                 }],
        [[NSData alloc] initWithBytesNoCopy:check_notes
                                     length:1
                                deallocator:^(void *bytes, NSUInteger length) {
                                    note("data:%d", number);
                                }],
    ];
}

static void base_keeps_blocks(void) {
    @autoreleasepool {
        NSArray *holders = make_holders(4);
        overwrite_stack();
        CHECK([holders[0] evaluateWithObject:@4] && ![holders[0] evaluateWithObject:@5]);
        [holders[1] fire];
    }
    CHECK_NOTES("timer:4 data:4");
}

static void blocks_and_protocols_are_objects(void) {
    id block = ^{
        note("invoked");
    };
    CHECK([block isKindOfClass:NSClassFromString(@"NSBlock")] && [block conformsToProtocol:@protocol(NSCopying)]);
    [block invoke];
    CHECK_NOTES("invoked");

    id protocol = @protocol(NSLocking);
    CHECK([protocol isKindOfClass:[NSObject class]] && [[protocol description] hasPrefix:@"<Protocol: 0x"]);
    NSSet *set = [NSSet setWithObjects:protocol, objc_getProtocol("NSLocking"), block, nil];
    CHECK(set.count == 2 && [set containsObject:protocol]);
}

int main(void) {
    manual_code_gets_a_copy(keep_by_call);
    manual_code_gets_a_copy(keep_by_message);
    lend_block(call_twice);
    CHECK_NOTES("Witness Witness freed");
    @autoreleasepool {
        base_keeps_blocks();
        blocks_and_protocols_are_objects();
        // Base relies on libobjc2's answer, while this file gets Apple's.
        CHECK([Witness conformsToProtocol:@protocol(NSObject)]);
        CHECK(!class_conformsToProtocol([Witness class], @protocol(NSObject)));
    }
}
