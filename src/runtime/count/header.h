// The word before each object that the runtime allocates. From the top bit down:
//
//   28 bits  the count less one; while the object is dying, the references that its -dealloc has added
//   28 bits  the index of its side record if it has one, and otherwise the rest of its bias
//    1 bit   biased
//    1 bit   has a side record
//    1 bit   dying
//    5 bits  the size class of its slot, or 0 if it came from malloc
//
// Once there is a side record, the record holds the count, the dying bit and the bias. An atomic release that loses the
// race with that move changes the count here in vain, sees the record in the result, and does it again there. The count
// is at the top so that such a stray borrow falls off the word.
#pragma once
#include "count/bias.h"
#include "heap/heap.h"

enum { HF_RECORD_INDEX_SHIFT = 8, HF_RECORD_INDEX_BITS = 28, HF_HEADER_COUNT_SHIFT = 36 };

#define HF_HEADER_DYING ((HfHeader)HF_SIZE_CLASS_COUNT)
#define HF_HEADER_RECORD (2 * HF_HEADER_DYING)
#define HF_HEADER_BIAS ((HfHeader)(HfBias)(-HF_BIASED))
#define HF_HEADER_ONE ((HfHeader)1 << HF_HEADER_COUNT_SHIFT)
#define HF_HEADER_COUNT (-HF_HEADER_ONE)
#define HF_HEADER_FULL ((HfHeader)1 << 63) // the next retain moves the count to a record, which has more room

_Static_assert(HF_BIASED == 2 * HF_HEADER_RECORD, "a bias lies in a header as it is");

// For a header without a record.
HF_INLINE HfBias hf_header_bias(HfHeader header) { return (HfBias)(header & HF_HEADER_BIAS); }

// What a new instance of a class with these flags gets.
HF_INLINE HfBias hf_bias_for(uint32_t flags) { return hf_unlikely(flags & HF_OFTEN_SHARED) ? 0 : hf_own_bias(); }

// An instance of the class with one reference, zeroed but for the isa. Null if memory has run out.
HF_INLINE id hf_allocate_counted(Class cls, size_t size, size_t alignment) {
    id object = hf_heap_allocate(cls, size, alignment);
    if (!object) return nil;
    hf_bias_join();
    hf_store_relaxed(hf_header(object), hf_load_relaxed(hf_header(object)) | hf_bias_for(hf_class_flags(cls)));
    return object;
}
