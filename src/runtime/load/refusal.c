// What cannot share a process with the runtime: another runtime, and binaries of the ABIs before GNUstep 2.
#include "load/refusal.h"
#include "model/image.h"

static __attribute__((noreturn)) void refuse_runtime(const char *path) {
    hf_fatal("%s is another Objective-C runtime, and a process can have only one; take it out of LD_PRELOAD, or link "
             "without it (`ldd` shows what brings it in, and a plain -lobjc finds GCC's)",
             path);
}

// The symbols that follow let an old binary get as far as its first constructor, which calls this.
static __attribute__((noreturn)) void refuse_module(const void *module) {
    const HfImage *image = hf_image_add(module);
    // GCC's runtime has classes of its own to load. Only a runtime names this variable.
    if (hf_image_mentions(image, "__objc_uninstalled_dtable")) refuse_runtime(image->path);
    hf_fatal("%s was built for GCC's or an old GNUstep Objective-C ABI, which Holdfast does not load; rebuild it with "
             "`holdfast cc`, or with clang's -fobjc-runtime=gnustep-2.2",
             image->path);
}

HF_EXPORT void __objc_exec_class(const void *module) __attribute__((noreturn, alias("refuse_module")));
HF_EXPORT void __gnu_objc_personality_v0(const void *module) __attribute__((noreturn, alias("refuse_module")));
HF_EXPORT const char __objc_class_name_Object, __objc_class_name_Protocol;

// Every other runtime for Linux defines __objc_exec_class, and no program takes its address or wraps it.
void hf_refuse_other_runtime(void) {
    // Data is relocated by the dynamic linker's order, whatever the compiler assumes about this file's own functions.
    static void (*volatile first)(const void *) = __objc_exec_class;
    HfImage other;
    if (first != refuse_module && hf_image_describe((const void *)first, &other)) refuse_runtime(other.path);
}
