// Making, changing and disposing of whole classes at run time.
#include "base/memory.h"
#include "class/link.h"
#include "class/methods.h"
#include "class/per_object.h"
#include "class/properties.h"
#include "class/protocols.h"
#include "class/publish.h"
#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "heap/heap.h"
#include "model/method.h"
#include "model/traits.h"
#include <objc/objc-arc.h>

// One block holds the class, its extra bytes, the same for the metaclass, their two infos and the name.
Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes) {
    if (!name || hf_class_named(name) || extraBytes > INT32_MAX) return Nil;
    if (superclass) {
        hf_class_require_linked(superclass);
        if (hf_class_is(superclass, HF_META | HF_UNDER_CONSTRUCTION)) return Nil;
        if (hf_class_is(superclass, HF_HIDDEN_CLASS)) superclass = hf_superclass(superclass);
    }
    size_t half = hf_align_up(sizeof(struct objc_class) + extraBytes, sizeof(void *)), name_size = strlen(name) + 1;
    HF_HOLD(HF_CLASS_LOCK);
    char *block = hf_try_allocate(2 * half + 2 * sizeof(HfClassInfo) + name_size);
    if (!block) return Nil;
    Class cls = (Class)(void *)block;
    HfClassInfo *infos = (HfClassInfo *)(void *)(block + 2 * half);
    atomic_init(&cls->superclass, superclass);
    hf_class_adopt(cls, (Class)(void *)(block + half), infos, memcpy(infos + 2, name, name_size),
                   HF_DYNAMIC | HF_UNDER_CONSTRUCTION);
    hf_class_link(cls);
    return cls;
}

static void append_ivar(Class cls, struct objc_ivar ivar, size_t offset) {
    HfIvarList **list = &cls->info->ivars;
    size_t count = *list ? (size_t)(*list)->count : 0;
    *list = hf_reallocate(*list, sizeof **list + (count + 1) * sizeof ivar);
    ivar.offset = hf_allocate(sizeof *ivar.offset);
    *ivar.offset = (int32_t)offset;
    (*list)->ivars[count] = ivar;
    (*list)->count = (int32_t)count + 1;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment, const char *types) {
    if (!cls || alignment >= HF_LOG2_ALIGNMENT_LIMIT || size > INT32_MAX) return NO;
    HF_HOLD(HF_CLASS_LOCK);
    if (!hf_class_is(cls, HF_UNDER_CONSTRUCTION)) return NO;
    HfClassInfo *info = cls->info;
    for (int32_t index = 0; name && *name && info->ivars && index < info->ivars->count; index++)
        if (hf_same_text(info->ivars->ivars[index].name, name)) return NO;
    size_t offset = hf_align_up(info->ivars ? info->data_end : info->instance_size, (size_t)1 << alignment);
    if (offset + size > INT32_MAX) return NO;

    struct objc_ivar ivar = {hf_lasting_text(name ? name : ""), hf_lasting_text(types ? types : ""),
                             .size = (uint32_t)size, .log2_alignment = alignment & 0x3FU};
    append_ivar(cls, ivar, offset);
    info->data_end = (uint32_t)(offset + size);
    info->instance_size = (uint32_t)hf_align_up(offset + size, sizeof(void *));
    if (alignment > info->log2_alignment) info->log2_alignment = alignment;
    hf_traits_refresh(cls);
    return YES;
}

void objc_registerClassPair(Class cls) {
    if (!cls) return;
    HF_HOLD(HF_CLASS_LOCK);
    if (!hf_class_is(cls, HF_UNDER_CONSTRUCTION)) {
        hf_warn("objc_registerClassPair did nothing, because class %s is already registered", hf_class_name(cls));
        return;
    }
    hf_class_change_flags(cls, HF_UNDER_CONSTRUCTION, 0);
    hf_class_publish(cls);
}

static void copy_members(Class to, Class from) {
    hf_class_push_methods(to, hf_methods_copy(from));
    to->info->replaced = from->info->replaced;
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(from, &count);
    while (count-- > 0)
        hf_class_push_properties(
            to, hf_property_list_of(properties[count]->name, property_getAttributes(properties[count])));
    hf_free((void *)properties);
}

Class objc_duplicateClass(Class original, const char *name, size_t extraBytes) {
    if (!original || hf_class_is(original, HF_META)) return Nil;
    Class cls = objc_allocateClassPair(hf_superclass(original), name, extraBytes);
    if (!cls) return Nil;
    HF_HOLD(HF_CLASS_LOCK);
    const HfClassInfo *from = original->info;
    copy_members(cls, original);
    copy_members(cls->isa, original->isa);
    unsigned count;
    Protocol **protocols = class_copyProtocolList(original, &count);
    while (count-- > 0) hf_class_push_protocols(cls, hf_protocol_list_of(protocols[count]));
    hf_free((void *)protocols);
    for (int32_t index = 0; from->ivars && index < from->ivars->count; index++)
        append_ivar(cls, from->ivars->ivars[index], (size_t)*from->ivars->ivars[index].offset);
    cls->info->instance_size = from->instance_size;
    cls->info->data_end = from->data_end;
    cls->info->log2_alignment = from->log2_alignment;
    for (size_t weak = 0; weak < 2; weak++)
        hf_store_relaxed(&cls->info->layouts[weak], hf_load_relaxed(&from->layouts[weak]));
    // The copy shares the original's static state, which has been or will be initialised once.
    if (hf_load_relaxed(&from->initialization) == HF_INITIALIZED)
        hf_store_relaxed(&cls->info->initialization, HF_INITIALIZED);
    hf_class_change_flags(cls, HF_UNDER_CONSTRUCTION, 0);
    hf_class_publish(cls);
    return cls;
}

#define FREE_CHAIN(first)                                                                                              \
    for (__typeof__(&*(first)) list = (first), next; list; list = next) {                                              \
        next = list->next;                                                                                             \
        hf_free(list);                                                                                                 \
    }

static void free_members(Class cls) {
    HfClassInfo *info = cls->info;
    hf_class_detach(cls);
    hf_cache_free(cls);
    hf_class_drop_method_index(cls);
    if (info->has_categories) return; // some of its lists are an image's
    FREE_CHAIN(hf_load_relaxed(&info->methods))
    FREE_CHAIN(hf_load_relaxed(&info->properties))
    FREE_CHAIN(hf_load_relaxed(&info->protocols))
}

static Class visible_subclass(Class cls) {
    HF_HOLD(HF_CLASS_LOCK);
    Class below = cls->info->first_subclass;
    while (below && hf_class_is(below, HF_META | HF_HIDDEN_CLASS)) below = below->info->next_sibling;
    return below;
}

void objc_disposeClassPair(Class cls) {
    if (!cls) return;
    if ((hf_class_flags(cls) & (HF_DYNAMIC | HF_META)) != HF_DYNAMIC) {
        hf_warn("class %s was not disposed of, because objc_allocateClassPair did not make it", hf_class_name(cls));
        return;
    }
    Class subclass = visible_subclass(cls);
    if (subclass) {
        hf_warn("class %s was not disposed of, because it still has the subclass %s", hf_class_name(cls),
                hf_class_name(subclass));
        return;
    }
    objc_clear_deallocating((id)cls->isa);
    objc_clear_deallocating((id)cls);
    HF_HOLD(HF_CLASS_LOCK);
    hf_class_forget_names(cls);
    free_members(cls->isa);
    hf_hidden_classes_free(cls);
    free_members(cls);
    HfIvarList *ivars = cls->info->ivars;
    for (int32_t index = 0; ivars && index < ivars->count; index++) hf_free(ivars->ivars[index].offset);
    hf_free(ivars);
    hf_free(cls);
}

Class class_setSuperclass(Class cls, Class superclass) {
    if (!cls || hf_class_is(cls, HF_META | HF_HIDDEN_CLASS)) return Nil;
    hf_class_require_linked(cls);
    if (superclass) hf_class_require_linked(superclass);
    // A class that is in use no longer checks that its ancestors are.
    if (superclass && hf_class_is(cls, HF_READY)) hf_initialize(superclass);
    HF_HOLD(HF_CLASS_LOCK);
    for (Class above = superclass; above; above = hf_superclass(above))
        if (above == cls || hf_class_is(above, HF_META))
            hf_fatal("class %s cannot have %s as its superclass, which is a metaclass or descends from it",
                     hf_class_name(cls), hf_class_name(superclass));
    Class old = hf_superclass(cls);
    if (old != superclass) hf_class_move(cls, superclass);
    return old;
}
