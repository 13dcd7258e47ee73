// A throw takes the runtime's own route unless an unusual frame is in its way. This runs a test along both.
#pragma once
#include "check.h"
#include <objc/runtime.h>

// Weak, so that the parts of a program share it.
__attribute__((weak)) bool through_system_unwinder;

// The directive restates a default, in a form that only the system's unwinder reads: DW_CFA_same_value of register 1.
CHECK_FUNCTION __attribute__((noinline)) void call_in_unusual_frame(void (^body)(void)) {
    __asm__ volatile(".cfi_same_value 1");
    body();
    __asm__ volatile("");
}

CHECK_FUNCTION __attribute__((noinline)) void throw_object(id object) {
    if (!through_system_unwinder) @throw object;
    __unsafe_unretained id unretained = object;
    call_in_unusual_frame(^{
        @throw unretained;
    });
}

CHECK_FUNCTION void along_both_routes(void (*test)(void)) {
    for (int route = 0; route < 2; route++) {
        through_system_unwinder = route;
        @autoreleasepool {
            test();
        }
    }
}
