#include "heap/bin.h"
#include "base/memory.h"
#include "base/thread.h"
#include "heap/malloc_gaps.h"
#include "heap/shard.h"
#include "heap/slab.h"
#include <errno.h>
#include <stdlib.h>

// From malloc, because a library that is loaded late can have only a little thread-local storage.
typedef struct {
    uintptr_t bins[HF_SLOT_GRANULE_LIMIT];
    HfShard *shard;           // null until the thread allocates
    ptrdiff_t left_to_malloc; // bytes of objects, before the thread asks its shard again
} ThreadHeap;

static const ThreadHeap no_thread_heap;
HF_THREAD_LOCAL uintptr_t *hf_bins = (uintptr_t *)no_thread_heap.bins;

static _Atomic size_t thread_heaps;

// What lies in a bin is of no use to other threads or sizes, so bins shrink when there are many threads.
enum { MOST_BIN_BYTES = 16 << 10, LEAST_BIN_BYTES = 1 << 10, BIN_BYTES_OF_ALL_THREADS = 128 << 10 };
enum { MOST_IN_BIN = 256, LEAST_IN_BIN = 4 };

static size_t clamp(size_t value, size_t least, size_t most) {
    if (value < least) return least;
    return value < most ? value : most;
}

static size_t bin_capacity(size_t granules) {
    size_t bytes = clamp(BIN_BYTES_OF_ALL_THREADS / hf_load_relaxed(&thread_heaps), LEAST_BIN_BYTES, MOST_BIN_BYTES);
    return clamp(bytes / (granules * HF_GRANULE), LEAST_IN_BIN, MOST_IN_BIN);
}

static void empty_bin(size_t granules) {
    id slots[MOST_IN_BIN];
    size_t count = 0;
    for (uintptr_t bin = hf_bins[granules]; bin % HF_BIN_ROOM_ONE; count++) {
        slots[count] = (id)(bin % HF_BIN_ROOM_ONE);
        bin = hf_load_relaxed(hf_header(slots[count]));
    }
    hf_bins[granules] = 0;
    hf_shards_give(granules, slots, count);
}

static void destroy_thread_heap(void) {
    ThreadHeap *heap = (ThreadHeap *)hf_bins;
    for (size_t granules = 1; granules < HF_SLOT_GRANULE_LIMIT; granules++)
        if (heap->bins[granules]) empty_bin(granules);
    if (heap->shard) hf_shard_leave(heap->shard);
    hf_bins = (uintptr_t *)no_thread_heap.bins;
    thread_heaps--;
    free(heap);
}

// Null if memory has run out, or if the thread is ending, when nothing may be left to empty its bins.
static ThreadHeap *own_thread_heap(void) {
    if (hf_bins != no_thread_heap.bins) return (ThreadHeap *)hf_bins;
    if (hf_thread_is_exiting()) return NULL;
    int saved = errno; // a release must not change it
    ThreadHeap *heap = hf_try_allocate(sizeof *heap);
    errno = saved;
    if (!heap) return NULL;
    hf_thread_on_exit(HF_EXIT_HEAP, destroy_thread_heap);
    thread_heaps++;
    hf_bins = heap->bins;
    return heap;
}

// Leaves all the slots but the first in the bin. Returns how many there are.
static size_t take_batch(ThreadHeap *heap, size_t granules, id *slots) {
    if (heap->left_to_malloc > 0) {
        heap->left_to_malloc -= (ptrdiff_t)(granules * HF_GRANULE);
        return 0;
    }
    if (!heap->shard) heap->shard = hf_shard_join();
    // The range lets a batch end where a slab does, and leaves the bin room for frees. A thread's first batch is small,
    // because many threads make only a few objects.
    size_t capacity = bin_capacity(granules);
    size_t least = capacity / 2, most = capacity - capacity / 4;
    if (!heap->bins[granules]) least = most = capacity / 16 + 1;
    size_t count = hf_shard_take(heap->shard, granules, slots, least, most);
    if (!count) {
        heap->left_to_malloc = MOST_BIN_BYTES;
        hf_malloc_gaps_use(MOST_BIN_BYTES);
    }

    uintptr_t room = capacity * HF_BIN_ROOM_ONE, bin = room;
    for (size_t index = count; index-- > 1;) {
        hf_store_relaxed(hf_header(slots[index]), bin);
        room -= HF_BIN_ROOM_ONE;
        bin = room + (uintptr_t)slots[index];
    }
    heap->bins[granules] = bin;
    return count;
}

static size_t take_one(size_t granules, id *slots) {
    HfShard *shard = hf_shard_join();
    size_t count = hf_shard_take(shard, granules, slots, 1, 1);
    hf_shard_leave(shard);
    return count;
}

id hf_bin_refill(size_t granules) {
    ThreadHeap *heap = own_thread_heap();
    id slots[MOST_IN_BIN];
    size_t count = heap ? take_batch(heap, granules, slots) : take_one(granules, slots);
    if (!count) return nil;
    hf_store_relaxed(hf_header(slots[0]), granules);
    return slots[0];
}

void hf_bin_overflow(size_t granules, id slot) {
    if (!own_thread_heap()) {
        hf_shards_give(granules, &slot, 1);
        return;
    }
    empty_bin(granules);
    hf_bins[granules] = bin_capacity(granules) * HF_BIN_ROOM_ONE;
    hf_bin_push(granules, slot);
}
