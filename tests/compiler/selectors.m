// A name has one selector, wherever it comes from, beside a library that was compiled without the plug-in.
// test: library parts/gong.m
// test: library parts/old_gong.m
// test: plugin parts/late_gong.m
// test: requires abi=gnustep
#import "parts/gong.h"
#include <dlfcn.h>

#define ADDRESS(selector) ((const char *)(void *)(selector))
#define NUMBER(selector) ((uintptr_t)(void *)(selector))

static SEL echo(id self, SEL selector) { return selector; }

// clang folds these into constants that contain the address of a record.
static void check_expressions(int zero) {
    SEL strike = sel_registerName("strike:"), large = sel_registerName("large");
    CHECK(NUMBER(@selector(strike:)) >> 3 == NUMBER(strike) >> 3);
    CHECK(ADDRESS(@selector(strike:)) + 1 == ADDRESS(strike) + 1);
    CHECK((NUMBER(@selector(strike:)) ^ NUMBER(@selector(large))) == (NUMBER(strike) ^ NUMBER(large)));
    CHECK((ADDRESS(@selector(strike:)) < ADDRESS(@selector(large))) == (ADDRESS(strike) < ADDRESS(large)));
    CHECK((zero ? @selector(large) : @selector(strike:)) == strike);
    CHECK(((SEL)(intptr_t)zero ?: @selector(large)) == large);
    const SEL table[] = { @selector(strike:), @selector(large) };
    CHECK(table[zero] == strike && table[zero + 1] == large);
}

static void check_reflection(void) {
    Method method = class_getInstanceMethod([Gong class], @selector(strike:));
    CHECK(method_getName(method) == @selector(strike:));
    CHECK(method_getName(class_getInstanceMethod([OldGong class], @selector(strike:))) == @selector(strike:));
    CHECK(NSSelectorFromString(@"strike:") == @selector(strike:));
    CHECK(protocol_getMethodDescription(@protocol(Striking), @selector(muffle), NO, NO).name == @selector(muffle));
    struct objc_method_description *all = protocol_copyMethodDescriptionList(@protocol(Striking), YES, YES, NULL);
    CHECK(all[0].name == @selector(strike:));
    free(all);

    // A function has no `_cmd` for the plug-in to correct.
    IMP original = method_setImplementation(method, (IMP)echo);
    CHECK([[Gong new] strike:1] == @selector(strike:));
    CHECK(((SEL(*)(id, Method))method_invoke)([Gong new], method) == @selector(strike:));
    method_setImplementation(method, original);
    CHECK(!((SEL(*)(id, SEL, int))original)([Gong new], NULL, 1));
}

static void check_old_library(void) {
    Gong *gong = [Gong new];
    CHECK(old_strike(gong) == @selector(strike:));
    CHECK(old_large(gong) == @selector(large));
    CHECK(old_through_block(gong) == @selector(throughBlock));
    CHECK(old_through_address(gong) == @selector(throughAddress));
    old_check_reflection();

    // The symbol of an ivar's offset includes its type.
    gong->_ringing = YES;
    CHECK(old_is_ringing(gong) && [OldGong new]->_cracked == YES);
}

@protocol Unimplemented
- (double)onlySent:(short)argument;
@end

int main(int argc, char **argv) {
    CHECK_NOTES("load constructor");
    CHECK([[Gong new] strike:1] == @selector(strike:));
    check_expressions(argc - 1);
    check_reflection();
    check_old_library();

    void *late = dlopen("./late_gong.so", RTLD_NOW | RTLD_LOCAL);
    CHECK(late && ((SEL(*)(void))dlsym(late, "late_selector"))() == @selector(strike:));
    CHECK([Gong muffle] == @selector(muffle));

    // Forwarding can still learn the types that a message was sent with.
    [(__bridge id<Unimplemented>)(void *)argv[argc] onlySent:1];
    const char *types = NULL;
    CHECK_EQUAL(sel_copyTypes_np("onlySent:", &types, 1), 1);
    CHECK_TEXT(types, "d20@0:8s16");
}
