// An image built for an ABI that the runtime does not load is refused, by name and with the remedy.
// test: plugin parts/gcc_mrc.m
// test: plugin parts/gnustep1_mrc.m
#import "check.h"
#include <dlfcn.h>

int main(void) {
    CHECK_ABORTS("gcc_mrc.so", dlopen("./gcc_mrc.so", RTLD_NOW));
    CHECK_ABORTS("gnustep1_mrc.so", dlopen("./gnustep1_mrc.so", RTLD_NOW));
    CHECK_ABORTS("-fobjc-runtime=gnustep-2", dlopen("./gnustep1_mrc.so", RTLD_LAZY));
}
