// Binaries of the ABIs before GNUstep 2. These symbols let one get as far as its first constructor, which explains.
#include "model/image.h"

HF_EXPORT __attribute__((noreturn)) void __objc_exec_class(const void *module);

void __objc_exec_class(const void *module) {
    hf_fatal("%s was built for GCC's or an old GNUstep Objective-C ABI, which Holdfast does not load; rebuild it with "
             "`holdfast cc`, or with clang's -fobjc-runtime=gnustep-2.2",
             hf_image_add(module)->path);
}

HF_EXPORT void __gnu_objc_personality_v0(const void *module) __attribute__((noreturn, alias("__objc_exec_class")));
HF_EXPORT const char __objc_class_name_Object, __objc_class_name_Protocol;
