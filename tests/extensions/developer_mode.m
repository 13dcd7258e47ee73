// In developer mode, a plug-in's class replaces the one of the same name.
// test: plugin parts/first_edition.m
// test: plugin parts/second_edition.m
#import "parts/edition.h"
#include <check.h>
#include <dlfcn.h>
#include <objc/capabilities.h>
#include <objc/developer.h>

int main(void) {
    CHECK(objc_test_capability(OBJC_DEVELOPER_MODE));
    objc_setDeveloperMode_np(objc_developer_mode_developer);
    CHECK(dlopen("./first_edition.so", RTLD_NOW | RTLD_LOCAL));
    id<Edition> steady = [objc_getClass("Steady") new], growing = [objc_getClass("Growing") new];
    CHECK(steady.edition == 1 && growing.edition == 1);

    CHECK(dlopen("./second_edition.so", RTLD_NOW | RTLD_LOCAL));
    CHECK(steady.edition == 2 && object_getClass(steady) == objc_getClass("Steady"));
    CHECK(growing.edition == 1 && object_getClass(growing) != objc_getClass("Growing"));
    growing = [objc_getClass("Growing") new];
    CHECK_EQUAL(growing.edition, 2);
}
