// A slab is 4 KB of memory for small objects, divided into granules of 16 bytes. A slot is a run of granules, and one
// slab can hold slots of any sizes. So the gap that dead objects leave between two survivors serves every size that
// fits, as it would in malloc's heap.
//
// A slot is known by the address of its object. The header lies just before that, so the slot at granule G begins 8
// bytes before G does, and granule 0 is never used.
#pragma once
#include "heap/slot.h"

enum { HF_SLAB_SIZE = 4096, HF_SLAB_GRANULES = HF_SLAB_SIZE / HF_GRANULE, HF_SLAB_WORDS = HF_SLAB_GRANULES / 64 };

// A slot has fewer granules than this. Those too large for the header's size class are described in heap/large.h.
enum { HF_SLOT_GRANULE_LIMIT = 64 };

// What is known about a slab. It is kept in the slab's chunk, so that the slab's own page can go back to the system.
// The lock of the chunk's shard guards it; `starts` may be read without.
typedef struct HfSlab {
    struct HfSlab *next, *previous;         // in the ring of its list
    uint64_t free[HF_SLAB_WORDS];           // a bit for each granule that belongs to no slot
    _Atomic uint64_t starts[HF_SLAB_WORDS]; // a bit for the first granule of each slot, whether in use or in a bin
    uint16_t free_granules;
    uint8_t list; // which of its shard's lists it is on
} HfSlab;

// For a zeroed HfSlab.
void hf_slab_init(HfSlab *slab);

HF_INLINE bool hf_slab_is_empty(const HfSlab *slab) { return slab->free_granules == HF_SLAB_GRANULES - 1; }

// Cuts up to `wanted` slots from the gaps of the slab at `memory`, in rising order of address. Returns how many.
size_t hf_slab_take(HfSlab *slab, char *memory, size_t granules, id *slots, size_t wanted);

// Frees the first of the slots, which is in this slab, and those directly after it in the array that are too. Returns
// how many.
size_t hf_slab_give(HfSlab *slab, size_t granules, const id *slots, size_t count);

// In granules.
size_t hf_slab_largest_gap(const HfSlab *slab);

bool hf_slab_has_slot_at(const HfSlab *slab, const void *address);
