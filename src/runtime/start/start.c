// Linked into every image that `holdfast cc` builds, to load it before its other constructors run. Apple's ABI has no
// constructor of its own, and the GNUstep ABI's comes after those of earlier object files.
#include "exception/cxx_symbols.h"
#include "load/apple.h"

#define OPTIONAL __attribute__((weak, visibility("hidden")))
// The empty piece makes the linker define the bounds in every image. Otherwise GNU ld takes them from the shared
// libraries that have the section, and then fails because they are hidden.
#define DECLARE_SECTION(name)                                                                                          \
    __asm__(".pushsection " #name ",\"aw\",%progbits\n.popsection");                                                   \
    OPTIONAL extern void *__start_##name[], *__stop_##name[]
#define SECTION(name) {__start_##name, __stop_##name}

DECLARE_SECTION(objc_classlist);
DECLARE_SECTION(objc_classrefs);
DECLARE_SECTION(objc_catlist);
DECLARE_SECTION(objc_selrefs);
DECLARE_SECTION(objc_protolist);
DECLARE_SECTION(objc_protorefs);
DECLARE_SECTION(cfstring);

OPTIONAL void gnustep_constructor(void) __asm__(".objcv2_load_function");

HF_DEFINE_BOUND_CXX_SYMBOLS(cxx_symbols);

// Weak, because `ld -r` can put this file into an image more than once.
OPTIONAL bool __holdfast_image_is_loaded;

__attribute__((constructor(101))) static void load_image(void) {
    if (__holdfast_image_is_loaded) return;
    __holdfast_image_is_loaded = true;
    __holdfast_bind_cxx_library(&cxx_symbols);
    const HfAppleSection class_references = SECTION(objc_classrefs);
    __holdfast_clear_missing_classes(&class_references);
    if (gnustep_constructor) gnustep_constructor();
    const HfAppleSections sections = {
        SECTION(objc_classlist), SECTION(objc_catlist),   SECTION(objc_selrefs),
        SECTION(objc_protolist), SECTION(objc_protorefs), SECTION(cfstring),
    };
    __holdfast_load_apple(&sections, &__holdfast_image_is_loaded);
}
