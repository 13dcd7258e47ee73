// Base sees the same selectors as the program, still finds a signature for forwarding, and tells BOOL from a number.
// test: requires foundation
// test: flags --gnustep -Wno-objc-literal-compare
#import "check.h"
#import <Foundation/Foundation.h>
#import <GNUstepBase/GSObjCRuntime.h>
#import <objc/runtime.h>

@protocol Weighing
- (double)weighCrate:(int)crate;
@end

// GNUstep's forwarding needs no more than this.
@interface BareRelay : NSObject
@end

@implementation BareRelay
- (void)forwardInvocation:(NSInvocation *)invocation {
    CHECK(invocation.selector == @selector(weighCrate:));
    int crate;
    [invocation getArgument:&crate atIndex:2];
    [invocation setReturnValue:&(double){crate / 2.0}];
}
@end

@interface Relay : BareRelay
@end

@implementation Relay
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    CHECK(selector == sel_registerName(sel_getName(selector)));
    return NO;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    CHECK(selector == @selector(weighCrate:));
    return nil;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    CHECK(selector == @selector(weighCrate:));
    return [NSMethodSignature signatureWithObjCTypes:"d@:i"];
}
@end

static void note_selector(id self, SEL selector) { note("%d", selector == @selector(noteSelector)); }

static void check_selectors(void) {
    CHECK([(id<Weighing>)[Relay new] weighCrate:3] == 1.5);
#ifdef __OBJC_GNUSTEP_RUNTIME_ABI__
    CHECK([(id<Weighing>)[BareRelay new] weighCrate:5] == 2.5);
#endif

    class_addMethod([NSObject class], @selector(noteSelector), (IMP)note_selector, "v@:");
    NSObject *object = [NSObject new];
    NSMethodSignature *signature = [object methodSignatureForSelector:NSSelectorFromString(@"noteSelector")];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = @selector(noteSelector);
    [invocation invokeWithTarget:object];
    CHECK(invocation.selector == @selector(noteSelector));
    [@[ object ] makeObjectsPerformSelector:@selector(noteSelector)];
    CHECK_NOTES("1 1");
    NSSortDescriptor *descriptor = [NSSortDescriptor sortDescriptorWithKey:@"key" ascending:YES];
    CHECK(descriptor.selector == @selector(compare:));
}

@interface Switch : NSObject
@property BOOL closed;
@end

@implementation Switch
@end

static void check_bool(void) {
    CHECK_TEXT(@encode(BOOL), "c");
    CHECK_TEXT(@YES.objCType, "c");
    CHECK_TEXT([NSObject instanceMethodSignatureForSelector:@selector(isProxy)].methodReturnType, "c");

    Switch *contact = [Switch new];
    [contact setValue:@YES forKey:@"closed"];
    NSArray *values = @[ @(contact.closed), @NO, @((unsigned char)1), @((char)0) ];
    NSData *json = [NSJSONSerialization dataWithJSONObject:values options:0 error:NULL];
    CHECK_TEXT([[NSString alloc] initWithData:json encoding:NSUTF8StringEncoding].UTF8String, "[true,false,1,0]");
    for (NSNumber *format in @[ @(NSPropertyListXMLFormat_v1_0), @(NSPropertyListBinaryFormat_v1_0) ]) {
        NSData *data = [NSPropertyListSerialization dataWithPropertyList:values
                                                                  format:format.unsignedIntegerValue
                                                                 options:0
                                                                   error:NULL];
        NSArray *read = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
        CHECK([read isEqual:values] && read[0] == @YES && read[1] == @NO && read[2] != @YES && read[3] != @NO);
    }
}

// A program that was built for libobjc2 writes its BOOL as an unsigned char.
static void check_unsigned_bool(void) {
    NSMutableData *data = [NSMutableData data];
    NSArchiver *archiver = [[NSArchiver alloc] initForWritingWithMutableData:data];
    [archiver encodeRootObject:@"first"];
    [archiver encodeArrayOfObjCType:"C" count:2 at:(unsigned char[]){0, 1}];
    NSUnarchiver *unarchiver = [[NSUnarchiver alloc] initForReadingWithData:data];
    [unarchiver decodeObject];
    BOOL flags[2] = {YES, NO};
    [unarchiver decodeArrayOfObjCType:@encode(BOOL) count:2 at:flags];
    CHECK(flags[0] == NO && flags[1] == YES);
    CHECK(GSSelectorTypesMatch("C@:c", "c@:C") && !GSSelectorTypesMatch("C@:", "s@:"));
}

int main(void) {
    @autoreleasepool {
        check_selectors();
        check_bool();
        check_unsigned_bool();
    }
}
