// NSObject's interface, on instances and on classes.
#import "cat.h"
#import "raises.h"
#import <objc/NSObject.h>

@protocol Animal <NSObject>
@end
@protocol Mouser <Animal>
@end

@interface Tabby : Cat <Mouser, NSCopying>
@end
@implementation Tabby
- (id)copyWithZone:(NSZone *)zone {
    return [[[self class] allocWithZone:zone] init];
}
- (id)first:(id)first second:(id)second {
    return first == self ? second : nil;
}
- (id)echo:(id)object {
    return object;
}
+ (int)lives {
    return 9;
}
@end

@interface Kitten : Tabby
@end
@implementation Kitten
@end

static void check_classes(Kitten *kitten) {
    Class cls = [Kitten class];
    CHECK_EQUAL(class_getInstanceSize([NSObject class]), 8);
    CHECK([kitten class] == cls && kitten.superclass == [Tabby class] && [cls superclass] == [Tabby class]);
    CHECK([NSObject superclass] == Nil && [kitten self] == kitten && [cls self] == cls && ![kitten isProxy]);
    CHECK([kitten isKindOfClass:[Cat class]] && ![kitten isKindOfClass:[NSString class]] &&
          ![kitten isKindOfClass:Nil]);
    CHECK([kitten isMemberOfClass:cls] && ![kitten isMemberOfClass:[Cat class]]);
    CHECK([cls isSubclassOfClass:cls] && [cls isSubclassOfClass:[Cat class]] && ![Cat isSubclassOfClass:cls]);
    // A class is an instance of its metaclass, which descends from the root class.
    CHECK([cls isKindOfClass:[NSObject class]] && ![cls isKindOfClass:cls] && ![cls isMemberOfClass:cls]);
    CHECK([kitten conformsToProtocol:@protocol(Animal)] && [cls conformsToProtocol:@protocol(NSObject)]);
    CHECK(![Cat conformsToProtocol:@protocol(Animal)]);
}

static void check_messages(Kitten *kitten) {
    Class cls = [Kitten class];
    CHECK([kitten respondsToSelector:@selector(echo:)] && ![kitten respondsToSelector:@selector(lives)]);
    CHECK([cls respondsToSelector:@selector(lives)] && ![cls respondsToSelector:@selector(echo:)]);
    CHECK([cls instancesRespondToSelector:@selector(echo:)] && ![kitten respondsToSelector:NULL]);
    CHECK([kitten methodForSelector:@selector(echo:)] == [cls instanceMethodForSelector:@selector(echo:)]);
    CHECK_EQUAL(((int (*)(id, SEL))[cls methodForSelector:@selector(lives)])(cls, @selector(lives)), 9);
    CHECK([kitten performSelector:@selector(self)] == kitten);
    CHECK([kitten performSelector:@selector(echo:) withObject:cls] == cls);
    CHECK([kitten performSelector:@selector(first:second:) withObject:kitten withObject:cls] == cls);
    CHECK_RAISES(NSInvalidArgumentException, "<null selector>", [kitten performSelector:NULL]);
    CHECK_RAISES(NSInvalidArgumentException, "-[Kitten mutableCopyWithZone:]", [kitten mutableCopy]);
}

static void check_identity(Kitten *kitten) {
    Class cls = [Kitten class];
    Kitten *copy = [[kitten copy] autorelease];
    CHECK([copy class] == cls && [kitten isEqual:kitten] && ![kitten isEqual:copy] && kitten.hash != copy.hash);
    CHECK([cls copy] == cls && [cls retain] == cls && [cls autorelease] == cls && [cls retainCount] == NSUIntegerMax);
    char expected[64];
    snprintf(expected, sizeof expected, "<Kitten: %p>", (void *)kitten);
    CHECK_TEXT(kitten.description.UTF8String, expected);
    CHECK_TEXT(kitten.debugDescription.UTF8String, expected);
    CHECK_TEXT([cls description].UTF8String, "Kitten");
}

static void check_names(void) {
    CHECK(NSClassFromString(NSStringFromClass([Cat class])) == [Cat class] && !NSClassFromString(@"Dog"));
    CHECK(sel_isEqual(NSSelectorFromString(NSStringFromSelector(@selector(echo:))), @selector(echo:)));
    CHECK(NSProtocolFromString(NSStringFromProtocol(@protocol(Mouser))) == @protocol(Mouser));
    id block = ^{
    };
    CHECK([block isKindOfClass:NSClassFromString(@"NSBlock")]);
    CHECK(!NSStringFromClass(Nil) && !NSStringFromSelector(NULL) && !NSStringFromProtocol(nil));
    CHECK(!NSClassFromString(nil) && !NSSelectorFromString(nil) && !NSProtocolFromString(nil));
}

// Code that takes "a class or a protocol" as an id asks which it has.
static void check_protocol_objects(void) {
    id protocol = @protocol(Mouser);
    CHECK([protocol isKindOfClass:objc_getClass("Protocol")] && [protocol isKindOfClass:[NSObject class]]);
    CHECK(![protocol respondsToSelector:@selector(lives)] && [[protocol description] hasPrefix:@"<Protocol: 0x"]);
    CHECK([protocol isEqual:@protocol(Mouser)] && [[protocol retain] retainCount] == NSUIntegerMax);
}

static void check_literal_class(NSString *literal) {
    CHECK([literal isMemberOfClass:NSClassFromString(@"NSConstantString")] && literal.superclass == [NSString class]);
    CHECK_RAISES(NSRangeException, "-[NSConstantString ", [literal characterAtIndex:99]);
    CHECK_RAISES(NSInvalidArgumentException, "-[NSConstantString echo:]", [(id)literal echo:nil]);
}

int main(void) {
    Kitten *kitten = [Kitten new];
    @autoreleasepool {
        check_classes(kitten);
        check_messages(kitten);
        check_identity(kitten);
        check_names();
        check_protocol_objects();
        check_literal_class(@"short");
        check_literal_class(@"too long for a pointer");
        CHECK_EQUAL(CFGetRetainCount(CFAutorelease(CFRetain(kitten))), 2);
    }
    CHECK(kitten.retainCount == 1 && deaths == 1);
    CFRelease(kitten);
    CHECK_EQUAL(deaths, 2);
}
