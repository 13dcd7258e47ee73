#include "model/object.h"

Class _Atomic hf_tagged_classes[HF_TAG_MASK + 1];
struct objc_class hf_freed_class;

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag) {
    Class none = Nil;
    return cls && tag && tag <= HF_TAG_MASK && atomic_compare_exchange_strong(&hf_tagged_classes[tag], &none, cls);
}

Class object_getClass(id object) {
    Class cls = hf_class_of(object);
    return cls && hf_unlikely(hf_class_is(cls, HF_HIDDEN_CLASS)) ? hf_superclass(cls) : cls;
}

const char *object_getClassName(id object) {
    Class cls = hf_class_of(object);
    return cls ? hf_class_name(cls) : "nil";
}

BOOL object_isClass(id object) { return hf_in_memory(object) && hf_object_is(object, HF_META); }

void *object_getIndexedIvars(id object) {
    if (!hf_in_memory(object)) return NULL;
    return (char *)object + hf_isa(object)->info->instance_size;
}
