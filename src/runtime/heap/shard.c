#include "heap/shard.h"
#include "heap/chunk.h"
#include "heap/malloc_gaps.h"

// The lists that a slab can be on. Those from 1 to LARGEST_GAP hold the slabs whose largest gap has that many granules.
// NOLINTNEXTLINE(cert-int09-c): the explicit value leaves room for those
enum {
    UNLISTED,                                // too full to be worth a visit
    LARGEST_GAP = HF_SLOT_GRANULE_LIMIT - 1, // or a larger one
    UNSORTED,                                // slots have been freed since its gaps were measured
    EMPTY,                                   // and still resident; the most recently used comes first
    PURGED,                                  // empty, and its page is the system's
    LIST_COUNT
};

// Ignoring slabs with fewer free granules wastes at most an eighth. In return each visit to a slab yields several
// slots, and the scraps at the ends of full slabs do not attract unrelated objects that would pin them.
enum { LEAST_LISTED_GRANULES = HF_SLAB_GRANULES / 8 };

// How much memory empty slabs may keep resident, beside a quarter of what is in use. The allowance starts at the first
// figure, and rises whenever purged memory is needed again, until the shards in use have the second between them. So
// one burst of objects is returned, and a program that repeats small bursts stops paying for page faults.
enum { LEAST_ALLOWANCE = 512 << 10, MOST_ALLOWANCE = 8 << 20 };

// Chunks grow with the shard, because mlockall and limits on address space count every mapped byte.
enum { SMALLEST_CHUNK = 2 * HF_CHUNK_UNIT };

struct HfShard {
    _Alignas(HF_CACHE_LINE) _Atomic size_t threads;
    // The rest changes under the shard's lock. Sizes are in bytes.
    _Atomic size_t mapped;
    size_t taken;              // by slots
    size_t empty;              // by the slabs on the list EMPTY
    size_t purged;             // and not yet needed again
    size_t raised_allowance;   // above the least
    uint64_t gap_sizes;        // a bit for each list up to LARGEST_GAP that has a slab
    HfSlab *lists[LIST_COUNT]; // the first slab of each ring
};

static HfShard shards[HF_SHARD_COUNT];

static HfLock *lock_of(const HfShard *shard) { return &hf_locks[HF_LOCK_SHARDS + (shard - shards)]; }

static void unlist(HfShard *shard, HfSlab *slab) {
    size_t list = slab->list;
    if (list == UNLISTED) return;
    slab->list = UNLISTED;
    if (list == EMPTY) shard->empty -= HF_SLAB_SIZE;
    if (slab->next == slab) {
        shard->lists[list] = NULL;
        if (list <= LARGEST_GAP) shard->gap_sizes &= ~((uint64_t)1 << list);
        return;
    }
    slab->previous->next = slab->next;
    slab->next->previous = slab->previous;
    if (shard->lists[list] == slab) shard->lists[list] = slab->next;
}

static void move_to_back(HfShard *shard, HfSlab *slab, size_t list) {
    unlist(shard, slab);
    slab->list = (uint8_t)list;
    if (list == EMPTY) shard->empty += HF_SLAB_SIZE;
    if (list <= LARGEST_GAP) shard->gap_sizes |= (uint64_t)1 << list;
    HfSlab *first = shard->lists[list];
    if (!first) {
        shard->lists[list] = slab->next = slab->previous = slab;
        return;
    }
    slab->next = first;
    slab->previous = first->previous;
    first->previous->next = slab;
    first->previous = slab;
}

static void move_to_front(HfShard *shard, HfSlab *slab, size_t list) {
    move_to_back(shard, slab, list);
    shard->lists[list] = slab;
}

// Returning memory to the system.

static void remove_chunk(HfShard *shard, HfChunk *chunk) {
    for (size_t index = chunk->first_slab; index < chunk->end_slab; index++) unlist(shard, &chunk->slabs[index]);
    shard->mapped -= hf_chunk_size(chunk);
    hf_chunk_destroy(chunk);
}

// A run takes in the slabs that were purged before. That saves system calls, and where a page is larger than a slab it
// returns the pages that were only partly empty then.
static void purge_empty_runs(HfShard *shard, HfChunk *chunk) {
    for (size_t index = chunk->first_slab; index < chunk->end_slab; index++) {
        size_t first = index;
        bool any_resident = false;
        for (; index < chunk->end_slab && hf_slab_is_empty(&chunk->slabs[index]); index++) {
            if (chunk->slabs[index].list == PURGED) continue;
            any_resident = true;
            move_to_back(shard, &chunk->slabs[index], PURGED);
        }
        if (any_resident) hf_chunk_purge(chunk, first, index);
    }
}

static void purge_beyond_allowance(HfShard *shard) {
    while (shard->empty > LEAST_ALLOWANCE + shard->raised_allowance + shard->taken / 4) {
        size_t empty_before = shard->empty;
        const HfSlab *longest_empty = shard->lists[EMPTY]->previous;
        HfChunk *chunk = hf_chunk_of(longest_empty);
        if (chunk->occupied_slabs)
            purge_empty_runs(shard, chunk);
        else
            remove_chunk(shard, chunk);
        shard->purged += empty_before - shard->empty;
    }
}

static void raise_allowance(HfShard *shard) {
    if (!shard->purged) return;
    shard->purged -= HF_SLAB_SIZE;
    size_t shards_in_use = 0;
    for (size_t index = 0; index < HF_SHARD_COUNT; index++)
        shards_in_use += shards[index].threads || &shards[index] == shard;
    if ((LEAST_ALLOWANCE + shard->raised_allowance) * shards_in_use < MOST_ALLOWANCE)
        shard->raised_allowance += HF_SLAB_SIZE;
}

// Taking and giving slots.

static void add_chunk(HfShard *shard) {
    size_t size = hf_align_up(shard->mapped / 2, HF_CHUNK_UNIT);
    if (size < SMALLEST_CHUNK) size = SMALLEST_CHUNK;
    if (size > HF_LARGEST_CHUNK) size = HF_LARGEST_CHUNK;
    HfChunk *chunk = hf_chunk_create(shard, size);
    if (!chunk) return;
    shard->mapped += size;
    for (size_t index = chunk->first_slab; index < chunk->end_slab; index++)
        move_to_back(shard, &chunk->slabs[index], PURGED);
}

// The slab to try next: gaps before empty slabs, and the tightest fit first. Null if there is none.
static HfSlab *choose_slab(HfShard *shard, size_t granules, bool may_grow) {
    uint64_t fitting = shard->gap_sizes >> granules;
    if (fitting) return shard->lists[granules + (size_t)__builtin_ctzll(fitting)];
    if (shard->lists[UNSORTED]) return shard->lists[UNSORTED];
    if (shard->lists[EMPTY]) return shard->lists[EMPTY];
    if (!may_grow) return NULL;
    if (!shard->lists[PURGED]) add_chunk(shard);
    return shard->lists[PURGED];
}

// `limit` is the largest gap to list it for. A gap may be long enough for a slot that was just refused, but misaligned.
static void sort_slab(HfShard *shard, HfSlab *slab, size_t limit) {
    size_t gap = slab->free_granules < LEAST_LISTED_GRANULES ? 0 : hf_slab_largest_gap(slab);
    if (gap > limit) gap = limit;
    if (gap)
        move_to_front(shard, slab, gap);
    else
        unlist(shard, slab);
}

typedef struct {
    size_t granules, least, most;
    id *slots;
    size_t count;  // of slots so far
    size_t growth; // bytes that have become resident for them
} Batch;

static void add_to_batch(Batch *batch, HfShard *shard, bool may_grow) {
    HF_HOLD(lock_of(shard));
    size_t granules = batch->granules, count = batch->count;
    while (count < batch->least) {
        HfSlab *slab = choose_slab(shard, granules, may_grow);
        if (!slab) break;
        if (hf_slab_is_empty(slab)) hf_chunk_of(slab)->occupied_slabs++;
        if (slab->list == PURGED) {
            batch->growth += HF_SLAB_SIZE;
            raise_allowance(shard);
        }
        count += hf_slab_take(slab, hf_slab_memory(slab), granules, batch->slots + count, batch->most - count);
        sort_slab(shard, slab, count < batch->most ? granules - 1 : LARGEST_GAP);
    }
    // Under the lock, so that a tool which reads the slabs knows when an old word may still stand in for an isa.
    for (size_t index = batch->count; index < count; index++) batch->slots[index]->isa = &hf_freed_class;
    shard->taken += (count - batch->count) * granules * HF_GRANULE;
    batch->count = count;
}

size_t hf_shard_take(HfShard *shard, size_t granules, id *slots, size_t least, size_t most) {
    Batch batch = {.granules = granules, .least = least, .most = most, .slots = slots};
    add_to_batch(&batch, shard, false);
    // Growth is the last resort, after the gaps that ended threads have left and those in malloc's heap.
    for (HfShard *other = shards; batch.count < least && other < shards + HF_SHARD_COUNT; other++)
        if (other->mapped && !other->threads) add_to_batch(&batch, other, false);
    if (batch.count < least && !hf_malloc_gaps_are_waiting()) add_to_batch(&batch, shard, true);
    if (batch.growth) hf_malloc_gaps_note_growth(batch.growth);
    return batch.count;
}

static void relist_after_giving(HfShard *shard, HfSlab *slab) {
    if (hf_slab_is_empty(slab)) {
        hf_chunk_of(slab)->occupied_slabs--;
        move_to_front(shard, slab, EMPTY);
    } else if (slab->list != UNSORTED && slab->free_granules >= LEAST_LISTED_GRANULES) {
        move_to_back(shard, slab, UNSORTED); // where it can gather more free slots before its turn
    }
}

// Moves the slots of other shards to the front of the array, and returns how many those are.
static size_t give_to_shard(HfShard *shard, size_t granules, id *slots, size_t count) {
    HF_HOLD(lock_of(shard));
    size_t others = 0;
    for (size_t index = 0; index < count;) {
        if (hf_chunk_of(slots[index])->shard != shard) {
            slots[others++] = slots[index++];
            continue;
        }
        HfSlab *slab = hf_slab_of(slots[index]);
        index += hf_slab_give(slab, granules, slots + index, count - index);
        relist_after_giving(shard, slab);
    }
    shard->taken -= (count - others) * granules * HF_GRANULE;
    purge_beyond_allowance(shard);
    return others;
}

void hf_shards_give(size_t granules, id *slots, size_t count) {
    while (count) count = give_to_shard(hf_chunk_of(slots[0])->shard, granules, slots, count);
}

// Threads. Two that join at once may choose the same shard, which costs them only some waiting.

HfShard *hf_shard_join(void) {
    HfShard *chosen = shards;
    for (HfShard *shard = shards; shard < shards + HF_SHARD_COUNT; shard++)
        if (shard->threads < chosen->threads) chosen = shard;
    chosen->threads++;
    return chosen;
}

void hf_shard_leave(HfShard *shard) {
    if (--shard->threads) return;
    HF_HOLD(lock_of(shard));
    shard->raised_allowance = 0;
    purge_beyond_allowance(shard);
}
