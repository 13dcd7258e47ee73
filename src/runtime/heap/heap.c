#include "heap/heap.h"
#include "heap/chunk.h"

id hf_heap_allocate(Class cls, size_t size, size_t alignment) {
    size_t size_class = hf_checkers.malloc_only ? 0 : hf_size_class(size, alignment);
    id object = size_class ? hf_slot_allocate(size_class) : nil;
    if (object)
        hf_slot_clear(object, size_class);
    else
        object = hf_large_allocate(size, alignment);
    if (object) object->isa = cls;
    return object;
}

void hf_heap_free_slowly(id object, size_t size_class) {
    if (size_class)
        hf_bin_overflow(size_class, object);
    else
        hf_large_free(object);
}

bool hf_heap_owns(id object) {
    if ((uintptr_t)object % HF_GRANULE) return false;
    if (hf_is_in_chunk(object) && hf_slab_has_slot_at(hf_slab_of(object), object)) return true;
    return hf_is_large(object);
}

size_t hf_heap_room(id object) {
    size_t size_class = hf_load_relaxed(hf_header(object)) & HF_HEADER_SIZE_CLASS;
    return size_class ? size_class * HF_GRANULE - HF_HEADER_SIZE : hf_large_room(object);
}
