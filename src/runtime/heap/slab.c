#include "heap/slab.h"

enum { WORD_BITS = 64, BYTES_PER_WORD = WORD_BITS * HF_GRANULE };

void hf_slab_init(HfSlab *slab) {
    memset(slab->free, 0xFF, sizeof slab->free);
    slab->free[0] &= ~(uint64_t)1;
    slab->free_granules = HF_SLAB_GRANULES - 1;
}

// The first granule from `from` on that is free, or that is not; HF_SLAB_GRANULES if there is none.
HF_INLINE size_t next_granule(const HfSlab *slab, size_t from, bool free) {
    while (from < HF_SLAB_GRANULES) {
        uint64_t word = slab->free[from / WORD_BITS];
        uint64_t matches = (free ? word : ~word) >> from % WORD_BITS;
        if (matches) return from + (size_t)__builtin_ctzll(matches);
        from = hf_align_up(from + 1, WORD_BITS);
    }
    return HF_SLAB_GRANULES;
}

typedef struct {
    size_t start, end; // granules; `start` is HF_SLAB_GRANULES when there are no more gaps
} Gap;

HF_INLINE Gap next_gap(const HfSlab *slab, size_t from) {
    size_t start = next_granule(slab, from, true);
    return (Gap){start, next_granule(slab, start, false)};
}

// Turns slots from free to taken, or back. `starts` has a bit for each, and all begin in the same word of the bitmaps.
HF_INLINE void flip_slots(HfSlab *slab, size_t word, uint64_t starts, size_t granules) {
    // Slots do not overlap, so one multiplication widens every start bit to its slot's length.
    __uint128_t covered = (__uint128_t)starts * (((uint64_t)1 << granules) - 1);
    uint64_t in_next_word = (uint64_t)(covered >> WORD_BITS);
    slab->free[word] ^= (uint64_t)covered;
    if (in_next_word) slab->free[word + 1] ^= in_next_word;
    hf_store_relaxed(&slab->starts[word], hf_load_relaxed(&slab->starts[word]) ^ starts);
}

// hf_size_class rounds a size up to its alignment, and counts on each slot being as aligned as its size is.
static size_t alignment_in_granules(size_t granules) {
    if (granules >= HF_SIZE_CLASS_COUNT) return 1;
    size_t bits = granules | HF_LARGEST_SLOT_ALIGNMENT / HF_GRANULE;
    return bits & -bits;
}

size_t hf_slab_take(HfSlab *slab, char *memory, size_t granules, id *slots, size_t wanted) {
    size_t alignment = alignment_in_granules(granules);
    size_t count = 0;
    for (Gap gap = next_gap(slab, 0); gap.start < HF_SLAB_GRANULES && count < wanted; gap = next_gap(slab, gap.end)) {
        size_t at = hf_align_up(gap.start, alignment);
        size_t end = at + (wanted - count) * granules;
        if (end > gap.end) end = gap.end;
        while (at + granules <= end) {
            size_t word = at / WORD_BITS;
            size_t stop = end - granules + 1;
            if (stop > (word + 1) * WORD_BITS) stop = (word + 1) * WORD_BITS;
            uint64_t starts = 0;
            for (; at < stop; at += granules) {
                starts |= (uint64_t)1 << at % WORD_BITS;
                slots[count++] = (id)(void *)(memory + at * HF_GRANULE);
            }
            flip_slots(slab, word, starts, granules);
        }
    }
    slab->free_granules -= (uint16_t)(count * granules);
    return count;
}

HF_INLINE bool in_same_block(id first, id second, size_t block_size) {
    return ((uintptr_t)first ^ (uintptr_t)second) < block_size;
}

size_t hf_slab_give(HfSlab *slab, size_t granules, const id *slots, size_t count) {
    size_t given = 0;
    while (given < count && in_same_block(slots[given], slots[0], HF_SLAB_SIZE)) {
        // Neighbours in a batch are mostly neighbours in memory, so a run of them costs one update of the bitmaps.
        id first = slots[given];
        uint64_t starts = 0;
        for (; given < count && in_same_block(slots[given], first, BYTES_PER_WORD); given++)
            starts |= (uint64_t)1 << (uintptr_t)slots[given] / HF_GRANULE % WORD_BITS;
        flip_slots(slab, (uintptr_t)first / BYTES_PER_WORD % HF_SLAB_WORDS, starts, granules);
    }
    slab->free_granules += (uint16_t)(given * granules);
    return given;
}

size_t hf_slab_largest_gap(const HfSlab *slab) {
    size_t largest = 0;
    for (Gap gap = next_gap(slab, 0); gap.start < HF_SLAB_GRANULES; gap = next_gap(slab, gap.end))
        if (gap.end - gap.start > largest) largest = gap.end - gap.start;
    return largest;
}

bool hf_slab_has_slot_at(const HfSlab *slab, const void *address) {
    size_t granule = (uintptr_t)address % HF_SLAB_SIZE / HF_GRANULE;
    return hf_load_relaxed(&slab->starts[granule / WORD_BITS]) >> granule % WORD_BITS & 1;
}
