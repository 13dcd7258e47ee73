// Darwin's ways to list the loaded images and to walk the stack.
// test: requires foundation
// test: flags --gnustep -DHOLDFAST_OWN_LIBUNWIND
#include "check.h"
#include <dlfcn.h>
#include <execinfo.h>
#include <libunwind.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <string.h>

static void test_images(const char *program) {
    char expected[PATH_MAX], path[PATH_MAX];
    CHECK(realpath(program, expected));
    uint32_t size = 1;
    CHECK(_NSGetExecutablePath(path, &size) == -1 && size == strlen(expected) + 1);
    CHECK(_NSGetExecutablePath(path, &size) == 0);
    CHECK_TEXT(path, expected);
    CHECK_TEXT(_dyld_get_image_name(0), expected);

    Dl_info library;
    CHECK(dladdr(dlsym(RTLD_DEFAULT, "objc_getClass"), &library));
    uint32_t count = _dyld_image_count(), index = 0;
    while (index < count && strcmp(_dyld_get_image_name(index), library.dli_fname) != 0) index++;
    CHECK(index < count && (index == 0 || _dyld_get_image_vmaddr_slide(index) == (intptr_t)library.dli_fbase));
    CHECK(!_dyld_get_image_name(count) && _dyld_get_image_vmaddr_slide(count) == 0);
}

// Recursion gives several frames the same address.
__attribute__((noinline, disable_tail_calls)) static void test_frames(int depth) {
    if (depth > 0) return test_frames(depth - 1);
    void *expected[64];
    int count = backtrace(expected, 64), steps = 0;
    unw_context_t context;
    unw_cursor_t cursor;
    unw_word_t ips[64], sp, last_sp = 0;
    CHECK(unw_getcontext(&context) == UNW_ESUCCESS && unw_init_local(&cursor, &context) == UNW_ESUCCESS);
    while (unw_step(&cursor) > 0) {
        CHECK(steps < count && unw_get_reg(&cursor, UNW_REG_IP, &ips[steps++]) == UNW_ESUCCESS);
        CHECK(unw_get_reg(&cursor, UNW_REG_SP, &sp) == UNW_ESUCCESS && sp > last_sp);
        last_sp = sp;
    }
    // A sanitizer's backtrace begins with a frame of its own.
    CHECK(steps > 3 && ips[0] == (unw_word_t)__builtin_return_address(0));
    CHECK(memcmp(ips, expected + count - steps, steps * sizeof *ips) == 0);
    CHECK(unw_get_reg(&cursor, 0, &sp) == UNW_EBADREG);
}

int main(int count, char **arguments) {
    test_images(arguments[0]);
    test_frames(3);
}
