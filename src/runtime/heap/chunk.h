// A chunk is one mapping of slabs. It begins at a multiple of 2 MB and is at most that long. Its first pages hold an
// HfChunk, which describes the slabs in the others.
//
// To list the objects in slabs from outside the process: hf_chunk_map gives the chunks, and each slab's `starts` its
// slots. A slot whose first word is &hf_freed_class is free. One whose first word is a cookie holds a large object; see
// heap/large.h. In any other that word is the isa.
#pragma once
#include "base/memory.h"
#include "heap/slab.h"

enum { HF_LARGEST_CHUNK = HF_HUGE_PAGE, HF_CHUNK_UNIT = 64 << 10 }; // no system's pages are larger than the unit

typedef struct {
    struct HfShard *shard;         // fixed
    uint32_t first_slab, end_slab; // fixed: the indexes in `slabs` that are in use
    uint32_t occupied_slabs;       // those that are not empty
    bool huge;                     // the kernel may back it with a huge page
    HfSlab slabs[];                // by distance from the start of the chunk
} HfChunk;

// For each 2 MB of a 48-bit address space, the size in units of the chunk that begins there, or 0. The map has two
// levels, and a leaf is made when a chunk first needs it.
enum { HF_CHUNK_MAP_LEAVES = 1 << 12, HF_CHUNK_MAP_LEAF_SIZE = 1 << 15 };
HF_HIDDEN extern _Atomic uint8_t *_Atomic hf_chunk_map[HF_CHUNK_MAP_LEAVES];

// `size` is a multiple of the unit. All the slabs are empty. Null if memory has run out.
HfChunk *hf_chunk_create(struct HfShard *shard, size_t size);
void hf_chunk_destroy(HfChunk *chunk);

// Gives the system the pages that lie wholly inside this range of empty slabs.
void hf_chunk_purge(HfChunk *chunk, size_t first_slab, size_t end_slab);

// Safe for any address, and takes no lock.
bool hf_is_in_chunk(const void *address);

HF_INLINE size_t hf_chunk_size(const HfChunk *chunk) { return (size_t)chunk->end_slab * HF_SLAB_SIZE; }

// For a slot or an HfSlab.
HF_INLINE HfChunk *hf_chunk_of(const void *address) {
    return (HfChunk *)((uintptr_t)address & -(uintptr_t)HF_LARGEST_CHUNK);
}

HF_INLINE HfSlab *hf_slab_of(const void *slot) {
    return &hf_chunk_of(slot)->slabs[(uintptr_t)slot % HF_LARGEST_CHUNK / HF_SLAB_SIZE];
}

HF_INLINE char *hf_slab_memory(const HfSlab *slab) {
    HfChunk *chunk = hf_chunk_of(slab);
    return (char *)chunk + (slab - chunk->slabs) * HF_SLAB_SIZE;
}
