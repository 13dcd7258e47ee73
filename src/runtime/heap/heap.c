#include "heap/heap.h"
#include "base/memory.h"
#include "base/thread.h"
#include "heap/slab.h"
#include <malloc.h>
#include <stdlib.h>

HF_THREAD_LOCAL uintptr_t hf_bins[HF_SIZE_CLASS_COUNT];

enum { MOST_IN_BIN = 256, BIN_BYTES = 16 << 10 };

// A thread that is ending gets no room, since nothing may be left to empty its bins.
static size_t bin_capacity(size_t size_class) {
    size_t capacity = BIN_BYTES / (size_class * HF_GRANULE);
    return hf_thread_is_exiting() ? 0 : capacity < MOST_IN_BIN ? capacity : MOST_IN_BIN;
}

// `extra` is a slot to return with those of the bin, or null.
static void empty_bin(size_t size_class, id extra) {
    id slots[MOST_IN_BIN + 1];
    size_t count = 0;
    if (extra) slots[count++] = extra;
    for (uintptr_t bin = hf_bins[size_class]; bin % HF_BIN_ROOM_ONE; count++) {
        slots[count] = (id)(bin % HF_BIN_ROOM_ONE);
        bin = hf_load_relaxed(hf_header(slots[count]));
    }
    hf_bins[size_class] = 0;
    if (count) hf_slabs_give(size_class, slots, count);
}

static void empty_bins(void) {
    for (size_t size_class = 1; size_class < HF_SIZE_CLASS_COUNT; size_class++)
        if (hf_bins[size_class]) empty_bin(size_class, nil);
}

// For an empty bin. Returns its capacity.
static size_t open_bin(size_t size_class) {
    size_t capacity = bin_capacity(size_class);
    if (capacity) hf_thread_on_exit(HF_EXIT_HEAP, empty_bins);
    hf_bins[size_class] = capacity * HF_BIN_ROOM_ONE;
    return capacity;
}

static HF_NOINLINE id refill_bin(size_t size_class) {
    // A thread's first batch is small, because many threads make only a few objects.
    bool first = !hf_bins[size_class];
    size_t wanted = open_bin(size_class) / (first ? 16 : 2) + 1;
    id slots[MOST_IN_BIN];
    size_t count = hf_slabs_take(size_class, slots, wanted);
    if (!count) return nil;
    while (--count) hf_bin_push(size_class, slots[count], hf_bins[size_class]);
    hf_store_relaxed(hf_header(slots[0]), size_class);
    return slots[0];
}

// An object from malloc has this before its header: its own address and its distance into the block, scrambled. That
// tells it from an object that the program placed itself. Before an address that starts a page there may be nothing to
// read, so our few objects at such addresses are listed instead.
enum { PREFIX_SIZE = 16, LARGEST_OFFSET = 1 << HF_LOG2_ALIGNMENT_LIMIT, LARGEST_CLEARED_BY_HAND = 64 << 10 };

static HfTable page_starters; // by scrambled address, under HF_LOCK_SLABS

static uintptr_t *cookie_of(id object) { return (uintptr_t *)(void *)((char *)object - PREFIX_SIZE); }
static uintptr_t scrambled(id object) { return (uintptr_t)object ^ 0xC3A5C85C97CB3127U; }
static bool starts_page(id object) { return (uintptr_t)object % HF_SMALLEST_PAGE == 0; }
static void *block_of(id object) { return (char *)object - (*cookie_of(object) - scrambled(object)); }

static void list_page_starter(id object, bool listed) {
    HF_HOLD(&hf_locks[HF_LOCK_SLABS]);
    if (listed)
        hf_table_insert(&page_starters, scrambled(object), &page_starters);
    else
        hf_table_remove(&page_starters, scrambled(object), &page_starters);
}

static id allocate_block(size_t size, size_t alignment) {
    size_t total;
    if (alignment < PREFIX_SIZE) alignment = PREFIX_SIZE;
    if (__builtin_add_overflow(size, alignment, &total) || hf_allocation_must_fail()) return nil;
    // glibc's calloc skips its per-thread cache, but knows when fresh pages need no clearing.
    bool by_hand = total <= LARGEST_CLEARED_BY_HAND;
    char *block = by_hand ? malloc(total) : calloc(1, total);
    if (!block) return nil;
    size_t offset = hf_align_up((uintptr_t)block + PREFIX_SIZE, alignment) - (uintptr_t)block;
    id object = (id)(void *)(block + offset);
    if (by_hand) memset(object, 0, size);
    *cookie_of(object) = scrambled(object) + offset;
    atomic_init(hf_header(object), 0);
    if (starts_page(object)) list_page_starter(object, true);
    if (hf_checkers.memory) hf_announce_object(object, size);
    return object;
}

id hf_heap_allocate(Class cls, size_t size, size_t alignment) {
    size_t size_class = hf_checkers.memory ? 0 : hf_size_class(size, alignment);
    id object = size_class ? hf_bin_pop(size_class, 0) : nil;
    if (size_class && !object) object = refill_bin(size_class);
    if (object)
        hf_slot_clear(object, size_class);
    else if (!(object = allocate_block(size, alignment)))
        return nil;
    object->isa = cls;
    return object;
}

void hf_heap_free_slowly(id object, size_t size_class) {
    if (size_class) {
        if (!hf_bins[size_class] && open_bin(size_class)) {
            hf_bin_push(size_class, object, hf_bins[size_class]);
            return;
        }
        empty_bin(size_class, object);
        open_bin(size_class);
        return;
    }
    void *block = block_of(object);
    *(volatile uintptr_t *)cookie_of(object) = 0;
    if (starts_page(object)) list_page_starter(object, false);
    if (hf_checkers.memory) hf_announce_object_freed(object);
    free(block);
}

bool hf_heap_owns(id object) {
    HfSlabPlace place = hf_slab_place(object);
    if (place != HF_OUTSIDE_SLABS) return place == HF_AT_SLOT;
    if ((uintptr_t)object % HF_GRANULE) return false;
    if (!starts_page(object)) return hf_peek(cookie_of(object)) - scrambled(object) <= LARGEST_OFFSET;
    HF_HOLD(&hf_locks[HF_LOCK_SLABS]);
    return hf_table_search(&page_starters, scrambled(object), NULL, NULL);
}

size_t hf_heap_room(id object) {
    size_t size_class = hf_load_relaxed(hf_header(object)) & HF_HEADER_SIZE_CLASS;
    if (size_class) return size_class * HF_GRANULE - HF_HEADER_SIZE;
    return (size_t)((char *)block_of(object) + malloc_usable_size(block_of(object)) - (char *)object);
}
