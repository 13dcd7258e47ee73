// Memory for objects, blocks and __block variables, each with a header before it. A small one is a slot from the
// thread's bin for its size class; heap/large.h has the others.
#pragma once
#include "heap/bin.h"
#include "heap/large.h"

// Zeroes all but the isa.
HF_INLINE void hf_slot_clear(id object, size_t size_class) {
    char *granule = (char *)object + sizeof(Class);
    while (--size_class) {
        memset(granule, 0, HF_GRANULE);
        granule += HF_GRANULE;
        __asm__("" : "+r"(granule)); // or the loop becomes a call, which costs more than most objects' few stores
    }
}

// An instance of the class, zeroed but for the isa. Null if memory has run out.
id hf_heap_allocate(Class cls, size_t size, size_t alignment);

HF_NOINLINE void hf_heap_free_slowly(id object, size_t size_class);

HF_INLINE void hf_heap_free(id object, size_t size_class) {
    hf_set_isa(object, &hf_freed_class);
    if (hf_unlikely(!hf_bin_push(size_class, object))) hf_heap_free_slowly(object, size_class);
}

// Whether an object in memory came from here, and so has a header.
bool hf_heap_owns(id object);

HF_INLINE bool hf_has_header(id object) { return hf_object_is(object, HF_FAST_COUNT) || hf_heap_owns(object); }

// The bytes from an object of ours to the end of its memory.
size_t hf_heap_room(id object);
