// C that shares declarations with Objective-C, as Apple's headers allow.
#include "check.h"
#include <objc/runtime.h>

typedef OBJC_ENUM(uint8_t, Size){Small = 1};

static void find_protocol(const char *name, __autoreleasing id *result) { *result = objc_getProtocol(name); }

int main(void) {
    objc_registerProtocol(objc_allocateProtocol("Sized"));
    __strong id protocol = nil;
    find_protocol("Sized", &protocol);
    CHECK_TEXT(protocol_getName(protocol), "Sized");
    CHECK_EQUAL(sizeof(Size), Small);
}
