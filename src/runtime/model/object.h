// Object pointers: nil, tagged values, and the addresses of real objects.
#pragma once
#include "model/class.h"

// By tag. Entry 0 stays null.
HF_HIDDEN extern Class _Atomic hf_tagged_classes[HF_TAG_MASK + 1];

// The isa of every freed object, until its memory is used again. Any message to it is a clear error.
HF_HIDDEN extern struct objc_class hf_freed_class;

HF_INLINE bool hf_is_tagged(id object) { return (uintptr_t)object & HF_TAG_MASK; }

// False for nil and for tagged values.
HF_INLINE bool hf_in_memory(id object) { return object && !hf_is_tagged(object); }

// object_setClass may race with any reader. Readers reach the class through this address, which orders their loads
// after it on both CPUs. ThreadSanitizer knows no such ordering.
HF_INLINE Class hf_isa(id object) {
    return __atomic_load_n(&object->isa, HF_INSTRUMENTED ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED);
}

HF_INLINE void hf_set_isa(id object, Class cls) { __atomic_store_n(&object->isa, cls, __ATOMIC_RELEASE); }

// The class that receives the object's messages: null for nil, and for a tag that nothing has registered.
HF_INLINE Class hf_class_of(id object) {
    return hf_likely(hf_in_memory(object)) ? hf_isa(object)
                                           : hf_load_acquire(&hf_tagged_classes[(uintptr_t)object & HF_TAG_MASK]);
}

// Relaxed: for flags that lead to nothing but the object's own memory.
HF_INLINE bool hf_object_is(id object, uint32_t flags) { return hf_load_relaxed(&hf_isa(object)->flags) & flags; }

// Slots of the object heap are multiples of the granule, and a slot's size class is that multiple. Class 0 is malloc.
enum { HF_SIZE_CLASS_COUNT = 32 };
enum { HF_GRANULE = 16, HF_HEADER_SIZE = 8, HF_LARGEST_SLOT = (HF_SIZE_CLASS_COUNT - 1) * HF_GRANULE };
enum { HF_LARGEST_SLOT_ALIGNMENT = 64 };

HF_INLINE size_t hf_size_class(size_t size, size_t alignment) {
    if (size > HF_LARGEST_SLOT || alignment > HF_LARGEST_SLOT_ALIGNMENT) return 0;
    size_t slot = hf_align_up(size + HF_HEADER_SIZE, alignment > HF_GRANULE ? alignment : HF_GRANULE);
    return slot <= HF_LARGEST_SLOT ? slot / HF_GRANULE : 0;
}
