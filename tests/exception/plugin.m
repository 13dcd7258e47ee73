// A program without C++ loads a plug-in that has it, and keeps the plug-in's symbols to the plug-in.
// ASan's own __cxa_throw cannot find a C++ library that is loaded later.
// test: requires no-sanitizer
// test: plugin parts/cxx_plugin.mm
#import "parts/routes.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>

static void (*throw_from_plugin)(void);
static bool (*catch_in_plugin)(void (*thrower)(void));

static void throw_string(void) { throw_object(@"an object"); }

static void swallow_then_rethrow(void) {
    @try {
        throw_from_plugin();
    } @catch (...) {
    } @
    try {
        throw_from_plugin();
    } @catch (...) {
        @throw;
    }
}

static void both_ways(void) {
    CHECK(catch_in_plugin(throw_string));
    CHECK(catch_in_plugin(swallow_then_rethrow));
}

int main(void) {
    void *plugin = dlopen("./cxx_plugin.so", RTLD_NOW | RTLD_LOCAL);
    CHECK(plugin);
    throw_from_plugin = dlsym(plugin, "throw_from_plugin");
    catch_in_plugin = dlsym(plugin, "catch_in_plugin");
    along_both_routes(both_ways);
}
