// Each thread keeps a bin of free slots for each size, and so takes and frees most slots without a lock. A slot may be
// freed on any thread, into that thread's bin.
#pragma once
#include "heap/slot.h"

// The thread's bins, by the granules in their slots. A bin is one word: its first slot, and above the address how many
// more it has room for. Each slot's header holds the word that the bin had before it.
//
// A new thread shares constant bins that have no slots and no room, so it starts on the slow paths. Bin 0, the size
// class of large objects, stays like that.
HF_HIDDEN extern HF_THREAD_LOCAL uintptr_t *hf_bins;

#define HF_BIN_ROOM_ONE ((uintptr_t)1 << 48)

// Null if the bin is empty. Only the header is set: to the size class and `header_bits`.
HF_INLINE id hf_bin_pop(size_t size_class, HfHeader header_bits) {
    uintptr_t *bin = &hf_bins[size_class];
    id slot = (id)(*bin % HF_BIN_ROOM_ONE);
    if (hf_unlikely(!slot)) return nil;
    *bin = hf_load_relaxed(hf_header(slot));
    hf_store_relaxed(hf_header(slot), size_class | header_bits);
    return slot;
}

// False if the bin has no room.
HF_INLINE bool hf_bin_push(size_t size_class, id slot) {
    uintptr_t *bin = &hf_bins[size_class];
    uintptr_t old = *bin;
    if (hf_unlikely(old < HF_BIN_ROOM_ONE)) return false;
    uintptr_t room_left = (old & -HF_BIN_ROOM_ONE) - HF_BIN_ROOM_ONE;
    hf_store_relaxed(hf_header(slot), old);
    *bin = room_left + (uintptr_t)slot;
    return true;
}

// For when hf_bin_pop has failed. Returns a slot with its size in the header, or null if the object should come from
// malloc.
id hf_bin_refill(size_t granules);

// For when hf_bin_push has failed.
void hf_bin_overflow(size_t granules, id slot);

HF_INLINE id hf_slot_allocate(size_t granules) {
    id slot = hf_bin_pop(granules, 0);
    return hf_likely(slot) ? slot : hf_bin_refill(granules);
}
