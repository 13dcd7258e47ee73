#include "heap/chunk.h"
#include <sys/mman.h>
#include <unistd.h>

_Atomic uint8_t *_Atomic hf_chunk_map[HF_CHUNK_MAP_LEAVES];

static size_t leaf_index(const void *address) { return (uintptr_t)address / HF_LARGEST_CHUNK / HF_CHUNK_MAP_LEAF_SIZE; }

// Null if the address has no leaf.
static _Atomic uint8_t *map_entry(const void *address) {
    if (leaf_index(address) >= HF_CHUNK_MAP_LEAVES) return NULL;
    _Atomic uint8_t *leaf = hf_load_acquire(&hf_chunk_map[leaf_index(address)]);
    return leaf ? &leaf[(uintptr_t)address / HF_LARGEST_CHUNK % HF_CHUNK_MAP_LEAF_SIZE] : NULL;
}

// Shards have different locks, so two may add the same leaf at once.
static void add_leaf(const void *address) {
    if (leaf_index(address) >= HF_CHUNK_MAP_LEAVES) return;
    _Atomic uint8_t *leaf = hf_try_map(HF_CHUNK_MAP_LEAF_SIZE);
    _Atomic uint8_t *none = NULL;
    if (leaf && !atomic_compare_exchange_strong(&hf_chunk_map[leaf_index(address)], &none, leaf))
        hf_unmap((void *)leaf, HF_CHUNK_MAP_LEAF_SIZE);
}

HfChunk *hf_chunk_create(struct HfShard *shard, size_t size) {
    HfChunk *chunk = hf_try_map_at_multiple(size, HF_LARGEST_CHUNK);
    if (!chunk) return NULL;
    if (!map_entry(chunk)) add_leaf(chunk);
    _Atomic uint8_t *entry = map_entry(chunk);
    if (!entry) {
        hf_unmap(chunk, size);
        return NULL;
    }
    bool huge = size == HF_HUGE_PAGE;
    if (huge) hf_advise(chunk, size, MADV_HUGEPAGE);

    size_t end_slab = size / HF_SLAB_SIZE;
    size_t description = sizeof *chunk + end_slab * sizeof(HfSlab);
    chunk->shard = shard;
    chunk->first_slab = (uint32_t)(hf_align_up(description, HF_SLAB_SIZE) / HF_SLAB_SIZE);
    chunk->end_slab = (uint32_t)end_slab;
    chunk->huge = huge;
    for (size_t index = chunk->first_slab; index < end_slab; index++) hf_slab_init(&chunk->slabs[index]);
    hf_store_release(entry, (uint8_t)(size / HF_CHUNK_UNIT));
    return chunk;
}

void hf_chunk_destroy(HfChunk *chunk) {
    hf_store_release(map_entry(chunk), 0);
    hf_unmap(chunk, hf_chunk_size(chunk));
}

void hf_chunk_purge(HfChunk *chunk, size_t first_slab, size_t end_slab) {
    size_t page_size = (size_t)getpagesize();
    size_t start = hf_align_up(first_slab * HF_SLAB_SIZE, page_size);
    size_t end = end_slab * HF_SLAB_SIZE & -page_size;
    if (start >= end) return;
    // Otherwise the kernel would fill the hole again to make a huge page.
    if (chunk->huge) hf_advise(chunk, hf_chunk_size(chunk), MADV_NOHUGEPAGE);
    chunk->huge = false;
    hf_advise((char *)chunk + start, end - start, MADV_DONTNEED);
}

bool hf_is_in_chunk(const void *address) {
    const _Atomic uint8_t *entry = map_entry(address);
    return entry && (uintptr_t)address % HF_LARGEST_CHUNK / HF_CHUNK_UNIT < hf_load_acquire(entry);
}
