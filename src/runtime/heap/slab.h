// The memory behind small objects, shared by all threads. A slab holds the slots of one size class, and a slot is known
// by the address of its object, which comes after the header. Threads come here only in batches.
#pragma once
#include "heap/slot.h"

// Returns how many slots it found, in rising order of address; none if memory has run out.
size_t hf_slabs_take(size_t size_class, id *slots, size_t wanted);
void hf_slabs_give(size_t size_class, const id *slots, size_t count);

typedef enum { HF_OUTSIDE_SLABS, HF_INSIDE_SLOT, HF_AT_SLOT } HfSlabPlace;

// Safe for any address.
HfSlabPlace hf_slab_place(const void *address);
