// The hooks that a Foundation library sets.
// test: plugin parts/lodger.m
#import "cat.h"
#import "raises.h"
#include <dlfcn.h>
#import <objc/hooks.h>

@protocol Wishes
@optional
- (int)proxied;
- (int)invented;
- (int)refused;
@end

@interface Deputy : NSObject
@end
@implementation Deputy
- (int)proxied {
    return 1;
}
@end

@interface Counted : Cat
@end
@implementation Counted
- (id)retain {
    return [super retain];
}
@end

static id deputy;
static int invented(id self, SEL selector) { return 2; }

static id find_proxy(id receiver, SEL selector) {
    note("proxy");
    return sel_isEqual(selector, @selector(proxied)) ? deputy : nil;
}

static IMP invent(id receiver, SEL selector) {
    note("forward");
    if (sel_isEqual(selector, @selector(refused))) [NSException raise:NSGenericException format:@"refused"];
    return (IMP)invented;
}

static Class find_class(const char *name) { return strcmp(name, "Moggy") == 0 ? [Cat class] : Nil; }
static void loaded(Class cls, struct objc_category *category) {
    note("%s%s", class_getName(cls), category ? "()" : "");
}
static id refuse_weak_load(id object) { return note("weak"), nil; }

static void check_forwarding(void) {
    id cat = [[Cat new] autorelease];
    deputy = [[Deputy new] autorelease];
    objc_proxy_lookup = find_proxy;
    __objc_msg_forward2 = invent;
    CHECK([cat proxied] == 1 && [cat proxied] == 1 && [cat invented] == 2 && [cat invented] == 2);
    CHECK_NOTES("proxy proxy proxy forward proxy forward");
    CHECK_RAISES(NSGenericException, "refused", [cat refused]);
    CHECK(![cat respondsToSelector:@selector(invented)]);
    CHECK_NOTES("proxy forward");
}

int main(void) {
    @autoreleasepool {
        check_forwarding();
    }

    _objc_lookup_class = find_class;
    CHECK(objc_getClass("Moggy") == [Cat class] && !objc_lookUpClass("Moggy") && !objc_getClass("Dog"));

    _objc_load_callback = loaded;
    CHECK(dlopen("./lodger.so", RTLD_NOW));
    CHECK_NOTES("Lodger NSString()");

    id counted = [Counted new], weak;
    objc_initWeak(&weak, counted);
    _objc_weak_load = refuse_weak_load;
    CHECK(!objc_loadWeakRetained(&weak) && COUNT(counted) == 1);
    CHECK_NOTES("weak");
    objc_destroyWeak(&weak);
    [counted release];
}
