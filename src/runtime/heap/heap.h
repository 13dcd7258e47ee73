// Memory for objects, blocks and __block variables, each with a header before it.
//
// A small one is a slot from the thread's bin for its size class. A large one, or any while a checker is watching, is a
// malloc block. A slot may be freed on any thread, into that thread's bin.
#pragma once
#include "heap/slot.h"

// A bin is one word: its first slot, and above the address how many more it has room for. Each slot's header holds the
// word that the bin had before it. A new thread's bins have no slots and no room, so it starts on the slow paths.
HF_HIDDEN extern HF_THREAD_LOCAL uintptr_t hf_bins[HF_SIZE_CLASS_COUNT];

#define HF_BIN_ROOM_ONE ((uintptr_t)1 << 48)

// Objects can be aligned to less than 2 to this power.
enum { HF_LOG2_ALIGNMENT_LIMIT = 12 };

// Null if the bin is empty. Only the header is set: to the size class and `header_bits`.
HF_INLINE id hf_bin_pop(size_t size_class, HfHeader header_bits) {
    id object = (id)(hf_bins[size_class] % HF_BIN_ROOM_ONE);
    if (hf_unlikely(!object)) return nil;
    hf_bins[size_class] = hf_load_relaxed(hf_header(object));
    hf_store_relaxed(hf_header(object), size_class | header_bits);
    return object;
}

HF_INLINE void hf_bin_push(size_t size_class, id object, uintptr_t bin) {
    hf_store_relaxed(hf_header(object), bin);
    hf_bins[size_class] = (bin & -HF_BIN_ROOM_ONE) - HF_BIN_ROOM_ONE + (uintptr_t)object;
}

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
    uintptr_t bin = hf_bins[size_class];
    if (hf_likely(bin >= HF_BIN_ROOM_ONE))
        hf_bin_push(size_class, object, bin);
    else
        hf_heap_free_slowly(object, size_class);
}

// Whether an object in memory came from here, and so has a header.
bool hf_heap_owns(id object);

HF_INLINE bool hf_has_header(id object) { return hf_object_is(object, HF_FAST_COUNT) || hf_heap_owns(object); }

// The bytes from an object of ours to the end of its memory.
size_t hf_heap_room(id object);
