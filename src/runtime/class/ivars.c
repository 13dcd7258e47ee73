// Reflection on ivars, and reading and writing them. A registered class's ivars never change, so none of it locks.
#include "class/ivars.h"
#include "base/memory.h"
#include "class/ivar_layout.h"
#include "heap/heap.h"
#include "object/create.h"
#include <objc/objc-arc.h>

Ivar class_getInstanceVariable(Class cls, const char *name) {
    for (; cls && name; cls = hf_superclass(cls)) {
        HfIvarList *list = cls->info->ivars;
        for (int32_t index = 0; list && index < list->count; index++)
            if (hf_same_text(list->ivars[index].name, name)) return &list->ivars[index];
    }
    return NULL;
}

Ivar class_getClassVariable(Class cls, const char *name) {
    return class_getInstanceVariable(cls ? cls->isa : Nil, name);
}

Ivar *class_copyIvarList(Class cls, unsigned *outCount) {
    HfVector ivars = {0};
    HfIvarList *list = cls ? cls->info->ivars : NULL;
    if (list) hf_vector_append_each(&ivars, list->ivars, (size_t)list->count, sizeof *list->ivars);
    return (Ivar *)hf_vector_finish(&ivars, outCount);
}

const char *ivar_getName(Ivar ivar) { return ivar ? ivar->name : NULL; }
const char *ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : NULL; }
ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar ? *ivar->offset : 0; }

static id *place_of(id object, Ivar ivar) { return (id *)(void *)((char *)object + *ivar->offset); }

// Programs pass an int or a BOOL in place of the object. Its neighbours must stay out of it.
static bool is_narrow(Ivar ivar) { return hf_unlikely(ivar->size < sizeof(id)); }

static HF_NOINLINE id get_narrow(id object, Ivar ivar) {
    id value = nil;
    memcpy((void *)&value, (char *)object + *ivar->offset, ivar->size);
    return value;
}

id object_getIvar(id object, Ivar ivar) {
    if (!hf_in_memory(object) || !ivar) return nil;
    if (is_narrow(ivar)) return get_narrow(object, ivar);
    return ivar->ownership == HF_OWNERSHIP_WEAK ? objc_loadWeak(place_of(object, ivar)) : *place_of(object, ivar);
}

static Ivar set_ivar(id object, Ivar ivar, id value, HfOwnership if_unknown) {
    if (!hf_in_memory(object) || !ivar) return NULL;
    HfOwnership ownership = ivar->ownership == HF_OWNERSHIP_UNKNOWN ? if_unknown : ivar->ownership;
    if (is_narrow(ivar))
        memcpy((char *)object + *ivar->offset, (void *)&value, ivar->size);
    else if (ownership == HF_OWNERSHIP_STRONG)
        objc_storeStrong(place_of(object, ivar), value);
    else if (ownership == HF_OWNERSHIP_WEAK)
        objc_storeWeak(place_of(object, ivar), value);
    else
        *place_of(object, ivar) = value;
    return ivar;
}

Ivar hf_ivar_named(id object, const char *name) {
    return hf_in_memory(object) ? class_getInstanceVariable(hf_isa(object), name) : NULL;
}

void object_setIvar(id object, Ivar ivar, id value) { set_ivar(object, ivar, value, HF_OWNERSHIP_UNRETAINED); }

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, HF_OWNERSHIP_STRONG);
}

Ivar hf_ivar_set_from(id object, Ivar ivar, const void *address) {
    if (!ivar || !address) return ivar;
    if (ivar->type[0] == _C_ID) return set_ivar(object, ivar, *(const id *)address, HF_OWNERSHIP_UNRETAINED);
    memcpy((void *)place_of(object, ivar), address, ivar->size);
    return ivar;
}

// These cannot travel in a pointer.
static bool is_aggregate(Ivar ivar) { return ivar && *ivar->type && strchr("{([", *ivar->type); }

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
    Ivar ivar = hf_ivar_named(object, name);
    return is_aggregate(ivar) ? hf_ivar_set_from(object, ivar, value)
                              : set_ivar(object, ivar, value, HF_OWNERSHIP_UNRETAINED);
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value) {
    return set_ivar(object, hf_ivar_named(object, name), value, HF_OWNERSHIP_STRONG);
}

Ivar object_getInstanceVariable(id object, const char *name, void **outValue) {
    Ivar ivar = hf_ivar_named(object, name);
    if (outValue) *outValue = is_aggregate(ivar) ? (void *)place_of(object, ivar) : object_getIvar(object, ivar);
    return ivar;
}

id object_copy(id object, size_t extraBytes) {
    if (!hf_in_memory(object) || hf_object_is(object, HF_META)) return object;
    Class cls = object_getClass(object);
    id copy = hf_instance_allocate(cls, extraBytes);
    if (!copy) return nil;
    // The bytes of a weak variable are a valid copy of it.
    size_t size = cls->info->instance_size + extraBytes;
    if (hf_heap_owns(object) && size > hf_heap_room(object)) size = hf_heap_room(object);
    memcpy(copy + 1, object + 1, size - sizeof *object);
    for (; cls; cls = hf_superclass(cls)) {
        if (!hf_load_relaxed(&cls->info->destructor)) continue; // nothing would release them
        HfLayoutCursor cursor = hf_layout_cursor(cls, class_getIvarLayout(cls));
        for (size_t offset; hf_layout_next(&cursor, &offset);) objc_retain(*(id *)(void *)((char *)copy + offset));
    }
    return copy;
}
