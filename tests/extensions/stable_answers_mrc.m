// Where libobjc2 and Apple's runtime differ, the answer depends on the code that asks, and not on what else is loaded.
// test: with parts/libobjc2_questions.c
// test: plugin parts/intruder.m other-abi
#import "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>
#import <objc/objc-auto.h>
#import <objc/runtime-deprecated.h>

bool libobjc2_conforms(Class cls, Protocol *protocol);
int libobjc2_finds(Class cls, SEL name);

static void do_nothing(id self, SEL selector) {}

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("%s", sel_getName(selector));
    // A resolver may ask about the very selector.
    CHECK(!class_getInstanceMethod(self, selector));
    return strncmp(sel_getName(selector), "lazy", 4) == 0 && class_addMethod(self, selector, (IMP)do_nothing, "v@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return @"forwarded";
}
@end

static void ask(const char *new_name) {
    CHECK(!class_conformsToProtocol([Lazy class], @protocol(NSObject)));
    CHECK(libobjc2_conforms([Lazy class], @protocol(NSObject)));

    SEL selector = sel_registerName(new_name);
    CHECK_EQUAL(libobjc2_finds([Lazy class], selector), 0);
    CHECK_NOTES("");
    CHECK(class_respondsToSelector([Lazy class], selector));
    CHECK_NOTES(new_name);
    CHECK_EQUAL(libobjc2_finds([Lazy class], selector), 2);

    // One refusal serves sends and reflection alike, until the caches are emptied.
    id lazy = [Lazy new];
    _objc_flush_caches([Lazy class]);
    CHECK([lazy length] == 9 && [lazy length] == 9 && !class_respondsToMethod([Lazy class], @selector(length)));
    CHECK_NOTES("length");
    [lazy release];
    CHECK(!class_getInstanceMethod([NSObject class], sel_registerName("sizeOfInstance")));
}

static BOOL resolve_anything(Class self, SEL _cmd, SEL selector) {
    return class_addMethod(self, selector, (IMP)do_nothing, "v@:");
}

static void a_new_resolver_is_asked_again(void) {
    Method resolver = class_getClassMethod([Lazy class], @selector(resolveInstanceMethod:));
    method_setImplementation(resolver, (IMP)resolve_anything);
    CHECK(class_lookupMethod([Lazy class], @selector(length)) == (IMP)do_nothing);
}

static void deprecated_calls(void) {
    Class cls = [Lazy class];
    CHECK(objc_get_class("Lazy") == cls && objc_lookup_class("Lazy") == cls && !objc_lookup_class("Busy"));
    CHECK(objc_get_meta_class("Lazy") == object_getClass(cls));
    id variable = nil;
    CHECK(!objc_collectingEnabled() && objc_atomicCompareAndSwapGlobalBarrier(nil, cls, &variable));
    CHECK(!objc_atomicCompareAndSwapPtr(nil, nil, &variable) && objc_read_weak(&variable) == cls);
    CHECK(objc_unretainedObject(objc_unretainedPointer(cls)) == cls);
}

int main(void) {
    ask("lazyBefore");
    CHECK(dlopen("./intruder.so", RTLD_NOW));
    ask("lazyAfter");
    a_new_resolver_is_asked_again();
    deprecated_calls();
}
