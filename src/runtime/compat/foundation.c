#include "compat/foundation.h"
#include "class/link.h"
#include "class/protocols.h"
#include "heap/heap.h"
#include "model/traits.h"
#include "object/pool.h"

static void make_immortal(Class cls) {
    if (!cls || hf_class_is(cls, HF_IMMORTAL)) return;
    HF_HOLD(HF_CLASS_LOCK);
    hf_class_change_flags(cls, 0, HF_IMMORTAL);
    hf_traits_refresh(cls);
}

static size_t size_of_instance(id self) {
    if (hf_is_tagged(self)) return 0;
    return hf_heap_owns(self) ? HF_HEADER_SIZE + hf_heap_room(self) : hf_isa(self)->info->instance_size;
}

// These methods of GNUstep Base ask malloc about the word before the object, which it did not allocate.
static void replace_size_methods(void) {
    static const char *const names[] = {"GSCInlineString", "GSUInlineString", "NSObject"};
    for (size_t index = 0; index < HF_COUNT_OF(names); index++)
        class_replaceMethod(hf_class_named(names[index]), HF_MESSAGE("sizeOfInstance"),
                            (IMP)(HfFunction)size_of_instance, "Q16@0:8");
}

void hf_foundation_adapt(void) {
    make_immortal(hf_class_named("NSConstantString"));
    Class pool = hf_class_named("NSAutoreleasePool");
    if (pool && !hf_foundation_pool_class && hf_find_method(pool, HF_MESSAGE("_ARCCompatibleAutoreleasePool")))
        hf_foundation_pool_class = pool;
    if (!hf_conformance_is_inherited && hf_class_named("GSCInlineString")) { // GNUstep Base has just been loaded
        hf_conformance_is_inherited = true;
        replace_size_methods();
    }
}
