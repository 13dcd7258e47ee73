// What libraries that mock objects or intercept methods rely on in Foundation.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import <objc/message.h>
#import <objc/runtime.h>

@interface Lamp : NSObject
@property(nonatomic) int watts;
@property(nonatomic) NSRect shade;
@property(nonatomic) Lamp *spare;
@property(nonatomic) int changes;
@property(nonatomic) BOOL stopsAtOnce;
@end
@implementation Lamp
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    _changes++;
    if (_stopsAtOnce) [object removeObserver:self forKeyPath:path];
}
@end

static Class subclass_of(Class cls, const char *name) {
    Class subclass = objc_allocateClassPair(cls, name, 0);
    objc_registerClassPair(subclass);
    return subclass;
}

static void test_observed_class(void) {
    Lamp *lamp = [Lamp new], *other = [Lamp new], *observer = [Lamp new];
    objc_setAssociatedObject(lamp, "key", observer, OBJC_ASSOCIATION_RETAIN);
    __weak Lamp *weak = lamp;
    [lamp addObserver:observer forKeyPath:@"watts" options:0 context:NULL];
    [lamp addObserver:observer forKeyPath:@"spare.watts" options:0 context:NULL];
    Class notifying = object_getClass(lamp);
    CHECK(strcmp(class_getName(notifying), "NSKVONotifying_Lamp") == 0 && class_getSuperclass(notifying) == Lamp.class);
    CHECK(lamp.class == Lamp.class && [lamp isMemberOfClass:Lamp.class] && lamp.superclass == NSObject.class);
    CHECK(![lamp respondsToSelector:@selector(setObject:forKey:)]);
    lamp.spare = other;
    CHECK(object_getClass(other) == notifying && observer.changes == 1);
    [lamp setValue:@40 forKey:@"watts"];
    other.watts = 60;
    CHECK(observer.changes == 3 && lamp.watts == 40);

    [lamp removeObserver:observer forKeyPath:@"spare.watts"];
    CHECK(object_getClass(lamp) == notifying && object_getClass(other) == Lamp.class);
    [lamp removeObserver:observer forKeyPath:@"watts"];
    CHECK(object_getClass(lamp) == Lamp.class && weak == lamp && objc_getAssociatedObject(lamp, "key") == observer);

    // The class is restored in the middle of its own setter.
    observer.stopsAtOnce = YES;
    [lamp addObserver:observer forKeyPath:@"shade" options:NSKeyValueObservingOptionPrior context:NULL];
    lamp.shade = NSMakeRect(1, 2, 3, 4);
    CHECK(object_getClass(lamp) == Lamp.class && lamp.shade.size.height == 4);
}

static void test_other_subclasses(void) {
    Lamp *lamp = [Lamp new], *observer = [Lamp new];
    Class below = subclass_of(Lamp.class, "Lamp_Spied");
    object_setClass(lamp, below);
    [lamp addObserver:observer forKeyPath:@"watts" options:0 context:NULL];
    Class above = subclass_of(object_getClass(lamp), "NSKVONotifying_Lamp_Spied_Again");
    object_setClass(lamp, above);
    [lamp addObserver:observer forKeyPath:@"spare" options:0 context:NULL];
    lamp.watts = 25;
    lamp.spare = observer;
    CHECK(lamp.class == below && lamp.watts == 25 && observer.changes == 2);
    [lamp removeObserver:observer forKeyPath:@"watts"];
    [lamp removeObserver:observer forKeyPath:@"spare"];
    CHECK(object_getClass(lamp) == above);
}

@protocol Naming
- (NSString *)nameOfLamp;
@end

// Says that it returns less than its callers expect, and than the method that it really calls returns.
@interface Understater : NSObject
@property const char *types;
@property BOOL replacesResult;
@end
@implementation Understater
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:_types];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    invocation.selector = @selector(self);
    [invocation invokeWithTarget:@"a whole pointer"];
    if (_replacesResult) [invocation setReturnValue:&(char){0}];
}
@end

static BOOL returns_in_memory(const char *types) {
    NSString *text = [NSMethodSignature signatureWithObjCTypes:types].debugDescription;
    BOOL isInMemory = [text containsString:@"is special struct return? YES"];
    CHECK(isInMemory != [text containsString:@"is special struct return? NO"]);
    return isInMemory;
}

static void test_results(void) {
    Understater *understater = [Understater new];
    const char *types[] = {"v@:", "i@:", "c@:"};
    for (int i = 0; i < 3; i++) {
        understater.types = types[i];
        CHECK([[(id<Naming>)understater nameOfLamp] isEqual:@"a whole pointer"]);
    }
    understater.replacesResult = YES;
    CHECK([(id<Naming>)understater nameOfLamp] == nil);

    CHECK(!returns_in_memory("{pair=dd}@:") && !returns_in_memory("{wide=D}@:"));
#ifdef __x86_64__
    CHECK(returns_in_memory("{five=fffff}@:") && returns_in_memory("(either=[3q]c)@:"));
#endif
}

static void test_class_that_forwarding_uses(void) {
    Class spy = object_getClass(subclass_of(NSMutableData.class, "SpiedData"));
    __block int forwarded = 0;
    IMP count = imp_implementationWithBlock(^(id receiver, NSInvocation *invocation) {
        forwarded++;
    });
    class_addMethod(spy, @selector(forwardInvocation:), count, "v@:@");
    class_addMethod(spy, @selector(dataWithCapacity:), (IMP)_objc_msgForward, "@@:Q");
    Class original = object_setClass(NSMutableData.class, spy);
    CHECK([NSMutableData dataWithCapacity:1] == nil && forwarded == 1);
    object_setClass(NSMutableData.class, original);
}

static BOOL is_called_from(NSArray<NSString *> *stack, NSUInteger index, NSString *name) {
    NSString *line = stack[index];
    return line.integerValue == (NSInteger)index && [[line substringFromIndex:40] hasPrefix:@"0x"] &&
           [[line substringFromIndex:59] hasPrefix:[name stringByAppendingString:@" + "]];
}

@implementation Lamp (Stacks)
+ (void)testCallStack {
    CHECK(is_called_from(NSThread.callStackSymbols, 0, @"+[Lamp testCallStack]"));
    @try {
        [[Lamp new] setValue:@1 forUndefinedKey:@"colour"];
    } @catch (NSException *exception) {
        NSArray *stack = exception.callStackSymbols;
        BOOL is_named = NO;
        for (NSUInteger i = 0; i < stack.count; i++) is_named |= is_called_from(stack, i, @"+[Lamp testCallStack]");
        CHECK(is_named && stack.count == exception.callStackReturnAddresses.count);
        CHECK([[stack.lastObject substringFromIndex:4] hasPrefix:@"interception "]);
    }
}
@end

@implementation Lamp (Arguments)
- (void)countNil:(void *)first and:(void *)second {
    _changes += !first + !second;
}
@end

static void test_slips_that_work_on_a_mac(void) {
    Lamp *lamp = [Lamp new];
    [lamp performSelector:@selector(countNil:and:)];
    [lamp performSelector:@selector(countNil:and:) withObject:lamp];
    CHECK(lamp.changes == 3);

    for (int i = 0; i < 100; i++) {
        CFRelease((__bridge CFTypeRef) @2);
        CFRelease((__bridge CFTypeRef) @YES);
    }
    CHECK((@2).intValue == 2 && (@YES).boolValue);

    NSString *none = nil;
    NSException *blank = [NSException exceptionWithName:none reason:none userInfo:nil];
    CHECK(!blank.name && !blank.reason && blank.description);
}

static void test_what_objects_claim(void) {
    SEL encoding = @selector(archiver:willEncodeObject:), decoding = @selector(unarchiver:didDecodeObject:);
    CHECK(protocol_getMethodDescription(@protocol(NSKeyedArchiverDelegate), encoding, NO, YES).types);
    CHECK(protocol_getMethodDescription(@protocol(NSKeyedUnarchiverDelegate), decoding, NO, YES).types);
    for (NSString *name in @[ @"compare:", @"descriptionWithLocale:", @"awake", @"read:", @"write:", @"error:" ])
        CHECK(![[NSObject new] respondsToSelector:NSSelectorFromString(name)]);
    CHECK([@YES isKindOfClass:NSClassFromString(@"__NSCFBoolean")] && ![@1 isKindOfClass:(@YES).class]);
    CHECK([[NSString stringWithUTF8String:"tiny"].className isEqual:@"NSTaggedPointerString"]);
    CHECK([[NSDate dateWithTimeIntervalSince1970:0].className isEqual:@"__NSTaggedDate"]);
}

int main(void) {
    @autoreleasepool {
        test_observed_class();
        test_other_subclasses();
        test_results();
        test_class_that_forwarding_uses();
        [Lamp testCallStack];
        test_slips_that_work_on_a_mac();
        test_what_objects_claim();
    }
}
