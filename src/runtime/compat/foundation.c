#include "compat/foundation.h"
#include "blocks/block.h"
#include "class/link.h"
#include "heap/heap.h"
#include "model/protocol.h"
#include "model/traits.h"
#include "object/pool.h"

static void make_immortal(Class cls) {
    HF_HOLD(HF_CLASS_LOCK);
    hf_class_change_flags(cls, 0, HF_IMMORTAL);
    hf_traits_refresh(cls);
}

static size_t size_of_instance(id self) {
    if (hf_is_tagged(self)) return 0;
    if (hf_heap_owns(self)) return HF_HEADER_SIZE + hf_heap_room(self);
    return hf_isa(self)->info->instance_size;
}

// Base's -sizeOfInstance asks malloc about the word before the object, which malloc did not allocate.
static void replace_size_methods(const HfImage *base) {
    static const char *const names[] = {"GSCInlineString", "GSUInlineString", "NSObject"};
    SEL selector = HF_MESSAGE("sizeOfInstance");
    for (size_t index = 0; index < HF_COUNT_OF(names); index++) {
        Class cls = hf_class_named(names[index]);
        if (cls && cls->info->image == base && hf_find_method(cls, selector))
            class_replaceMethod(cls, selector, (IMP)(HfFunction)size_of_instance, "Q16@0:8");
    }
}

static void adopt_pool_class(Class cls) {
    if (!hf_foundation_pool_class && hf_find_method(cls, HF_MESSAGE("_ARCCompatibleAutoreleasePool")))
        hf_foundation_pool_class = cls;
}

void hf_foundation_adapt(Class cls) {
    const char *name = hf_class_name(cls);
    if (hf_same_text(name, "NSConstantString")) make_immortal(cls);
    // Base's -retain and -release for these do nothing, so they need not be sent.
    if (hf_same_text(name, "__NSCFBoolean") || hf_same_text(name, "NSNull")) make_immortal(cls);
    if (hf_same_text(name, "NSAutoreleasePool")) adopt_pool_class(cls);
    if (hf_same_text(name, "GSCInlineString")) replace_size_methods(cls->info->image);
}

// libobjc2 exports this without declaring it. A Foundation calls it from NSObject's +load.
HF_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class superclass);

// Protocols move too, so that they can be described, compared and put into collections, as on Apple's systems.
BOOL objc_create_block_classes_as_subclasses_of(Class superclass) {
    if (!superclass || hf_superclass(&hf_block_class)) return NO;
    // Programs ask whether an object is a block by Apple's name for the class.
    class_registerAlias_np(&hf_block_class, "NSBlock");
    // Not class_setSuperclass: if blocks are in use, it would run +initialize before the Foundation's other +loads.
    HF_HOLD(HF_CLASS_LOCK);
    hf_class_move(&hf_block_class, superclass);
    hf_class_move(hf_protocol_class, superclass);
    return YES;
}
