#include "model/unlinked.h"
#include "model/image.h"

HfVector hf_unlinked_classes;

static bool waits_for_superclass(Class cls) {
    HF_HOLD(HF_CLASS_LOCK);
    for (size_t index = 0; index < hf_unlinked_classes.count; index++) {
        Class waiting = hf_unlinked_classes.items[index];
        if (cls == waiting || cls == waiting->isa) return true;
    }
    return false;
}

// As compiled, a class of either ABI has a pointer in its third word and zero in its fourth.
static bool looks_compiled(Class cls) { return cls->info && !hf_load_relaxed(&cls->cache); }

void hf_refuse_unlinked(Class cls) {
    if (waits_for_superclass(cls))
        hf_fatal("class %s was used before its superclass was loaded; link its library against the library that "
                 "defines the superclass",
                 hf_class_name(cls));
    if (hf_load_relaxed(&cls->cache) && hf_class_is(cls, HF_LINKED)) return;
    HfImage image;
    if (looks_compiled(cls) && !hf_image_at(cls) && hf_image_describe(cls, &image))
        hf_fatal("the class at %p in %s was used before its image was loaded; link the image with `holdfast cc`, or "
                 "move the use out of an early constructor",
                 (void *)cls, image.path);
    hf_fatal("%p was used as a class, and is not one; a pointer to something else was probably cast to an object, or "
             "an object's memory was freed or overwritten (`holdfast check` finds uses after release)",
             (void *)cls);
}
