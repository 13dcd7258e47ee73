// The word before each object that the runtime allocates. From the top bit down:
//
//   24 bits  the count less one; while the object is dying, the references that its -dealloc has added
//   32 bits  the index of its side record if it has one, and otherwise its bias
//    1 bit   biased
//    1 bit   has a side record
//    1 bit   dying
//    5 bits  the heap's
//
// Once there is a side record, the record holds the count and the bias. An atomic release that loses the race with that
// move changes the count here in vain, sees the record in the result, and does it again there. The count is at the top
// so that such a stray borrow falls off the word.
#pragma once
#include "base/optimiser_abi.h"
#include "count/bias.h"
#include "heap/heap.h"

// The rest are in base/optimiser_abi.h.
#define HF_HEADER_BIASED ((HfHeader)1 << 7)
#define HF_HEADER_BIAS ((HfHeader)UINT32_MAX << HF_HEADER_FIELD_SHIFT | HF_HEADER_BIASED)
#define HF_HEADER_COUNT (-HF_HEADER_ONE)
#define HF_HEADER_FULL ((HfHeader)1 << 63) // retains try to move the count to a record, which has more room

_Static_assert(HF_HEADER_SIZE_CLASS < HF_HEADER_DYING, "the heap's bits are below ours");

// For a header without a record.
HF_INLINE HfBias hf_header_bias(HfHeader header) { return (HfBias)(header >> HF_HEADER_FIELD_SHIFT); }

HF_INLINE HfHeader hf_header_bits_for(HfBias bias) {
    return bias ? (HfHeader)bias << HF_HEADER_FIELD_SHIFT | HF_HEADER_BIASED : 0;
}

HF_INLINE bool hf_header_is_dying(id object) { return hf_load_relaxed(hf_header(object)) & HF_HEADER_DYING; }

// A slot with one reference, of which only the header is set. Null if it takes hf_allocate_counted to get one.
HF_INLINE id hf_allocate_counted_quickly(size_t size_class, uint32_t class_flags) {
    HfBias bias;
    if (!hf_bias_choose(class_flags, &bias)) return nil;
    return hf_bin_pop(size_class, hf_header_bits_for(bias));
}

// An instance of the class with one reference, zeroed but for the isa. Null if memory has run out.
HF_INLINE id hf_allocate_counted(Class cls, size_t size, size_t alignment) {
    id object = hf_heap_allocate(cls, size, alignment);
    if (!object) return nil;
    HfBias bias;
    if (!hf_bias_choose(hf_class_flags(cls), &bias)) bias = hf_bias_review(cls);
    hf_store_relaxed(hf_header(object), hf_load_relaxed(hf_header(object)) | hf_header_bits_for(bias));
    return object;
}
