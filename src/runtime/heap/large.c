#include "heap/large.h"
#include "heap/bin.h"
#include "heap/chunk.h"
#include <malloc.h>
#include <stdlib.h>

enum { PREFIX_SIZE = HF_COOKIE_DISTANCE, LARGEST_CLEARED_BY_HAND = 64 << 10 };
enum { LARGEST_IN_SLOT = (HF_SLOT_GRANULE_LIMIT - 1) * HF_GRANULE - HF_HEADER_SIZE - PREFIX_SIZE };

static uintptr_t *cookie_of(id object) { return (uintptr_t *)(void *)((char *)object - PREFIX_SIZE); }
static uintptr_t scrambled(id object) { return (uintptr_t)object ^ HF_COOKIE_SCRAMBLER; }
static void *block_of(id object) { return (char *)object - (*cookie_of(object) - scrambled(object)); }

// Before an address that starts a page there may be nothing to read, so our few objects at such addresses are listed.
// The table calls malloc, so it has the lock of permanent memory, which does too, and not a shard's.
static HfTable page_starters; // by scrambled address, which a leak checker does not take for a reference
#define PAGE_STARTERS_LOCK (&hf_locks[HF_LOCK_ARENA])

static bool starts_page(id object) { return (uintptr_t)object % HF_SMALLEST_PAGE == 0; }

static void list_page_starter(id object) {
    HF_HOLD(PAGE_STARTERS_LOCK);
    hf_table_insert(&page_starters, scrambled(object), &page_starters);
}

static void unlist_page_starter(id object) {
    HF_HOLD(PAGE_STARTERS_LOCK);
    hf_table_remove(&page_starters, scrambled(object), &page_starters);
}

static id place_in(char *block, size_t offset) {
    id object = (id)(void *)(block + offset);
    *cookie_of(object) = scrambled(object) + offset;
    atomic_init(hf_header(object), 0);
    return object;
}

static id allocate_in_slot(size_t size) {
    size_t granules = hf_align_up(HF_HEADER_SIZE + PREFIX_SIZE + size, HF_GRANULE) / HF_GRANULE;
    char *block = (char *)hf_slot_allocate(granules);
    return block ? memset(place_in(block, PREFIX_SIZE), 0, size) : nil;
}

static id allocate_from_malloc(size_t size, size_t alignment) {
    if (alignment < PREFIX_SIZE) alignment = PREFIX_SIZE;
    size_t total;
    if (__builtin_add_overflow(size, alignment, &total) || hf_allocation_must_fail()) return nil;
    // glibc's calloc skips its per-thread cache, but knows when fresh pages need no clearing.
    bool clear_by_hand = total <= LARGEST_CLEARED_BY_HAND;
    char *block = clear_by_hand ? malloc(total) : calloc(1, total);
    if (!block) return nil;
    size_t offset = hf_align_up((uintptr_t)block + PREFIX_SIZE, alignment) - (uintptr_t)block;
    id object = place_in(block, offset);
    if (clear_by_hand) memset(object, 0, size);
    if (starts_page(object)) list_page_starter(object);
    if (hf_checkers.memory) hf_announce_object(object, size);
    return object;
}

id hf_large_allocate(size_t size, size_t alignment) {
    // An object that has a size class is here because it got no slot.
    bool fits_slot = size <= LARGEST_IN_SLOT && alignment <= HF_GRANULE && !hf_size_class(size, alignment);
    id object = fits_slot && !hf_checkers.malloc_only ? allocate_in_slot(size) : nil;
    return object ? object : allocate_from_malloc(size, alignment);
}

// The slot's own header holds this, as hf_slot_allocate left it.
static size_t granules_of(id slot) { return hf_load_relaxed(hf_header(slot)); }

void hf_large_free(id object) {
    void *block = block_of(object);
    if (hf_is_in_chunk(block)) {
        hf_set_isa(block, &hf_freed_class); // in place of the cookie
        size_t granules = granules_of(block);
        if (!hf_bin_push(granules, block)) hf_bin_overflow(granules, block);
        return;
    }
    *(volatile uintptr_t *)cookie_of(object) = 0;
    if (starts_page(object)) unlist_page_starter(object);
    if (hf_checkers.memory) hf_announce_object_freed(object);
    free(block);
}

bool hf_is_large(id object) {
    if (!starts_page(object)) return hf_peek(cookie_of(object)) - scrambled(object) <= HF_LARGEST_COOKIE_OFFSET;
    HF_HOLD(PAGE_STARTERS_LOCK);
    return hf_table_search(&page_starters, scrambled(object), NULL, NULL);
}

size_t hf_large_room(id object) {
    void *block = block_of(object);
    size_t size = hf_is_in_chunk(block) ? granules_of(block) * HF_GRANULE - HF_HEADER_SIZE : malloc_usable_size(block);
    return (size_t)((char *)block + size - (char *)object);
}
