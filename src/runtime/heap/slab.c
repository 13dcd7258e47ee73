#include "heap/slab.h"
#include "base/memory.h"
#include <sys/mman.h>

// Slabs are cut from chunks. Both are aligned to their size, and a chunk is never unmapped.
enum { SLAB_SIZE = 64 << 10, CHUNK_SHIFT = 24, CHUNK_SIZE = 1 << CHUNK_SHIFT, ADDRESS_BITS = 48 };
enum { FREE_WORDS = SLAB_SIZE / HF_GRANULE / 64 };

// Under the lock of its size class.
typedef struct Slab {
    struct Slab *next, *previous; // in the ring of slabs that have room; null while it is full
    uint32_t slot_size;
    uint32_t taken;            // slots in use or in a thread's bin
    uint32_t untouched;        // the offset from which no slot has been handed out yet
    uint64_t free_words;       // which words of `free` are not zero
    uint64_t free[FREE_WORDS]; // a bit for each granule at which a returned slot begins
} Slab;

_Static_assert(FREE_WORDS == 64, "one word must sum up the others");

enum {
    FIRST_SLOT = (sizeof(Slab) + HF_HEADER_SIZE + HF_LARGEST_SLOT_ALIGNMENT - 1) & -(size_t)HF_LARGEST_SLOT_ALIGNMENT
};

static _Atomic uint64_t chunk_map[((size_t)1 << (ADDRESS_BITS - CHUNK_SHIFT)) / 64];

// Empty slabs keep their pages up to an allowance, and give them back to the system beyond it. Needing such a slab
// again raises the allowance: one burst of objects is returned, and a program that repeats its bursts stops paying for
// faults.
enum { LEAST_ALLOWANCE = 64, MOST_ALLOWANCE = 1024 };

// Under HF_LOCK_SLABS.
static struct {
    Slab *resident;
    size_t resident_count, raised;
    HfVector returned; // not linked through the slabs, which would keep a page of each
    char *uncut, *chunk_end;
} stock;

static Slab *slab_of(const void *slot) { return (Slab *)((uintptr_t)slot & -(uintptr_t)SLAB_SIZE); }

static bool add_chunk(void) {
    char *chunk = hf_try_map_aligned(CHUNK_SIZE);
    if (!chunk) return false;
    size_t small = stock.chunk_end ? 0 : HF_HUGE_PAGE;
    hf_advise(chunk + small, CHUNK_SIZE - small, MADV_HUGEPAGE);
    size_t number = (uintptr_t)chunk >> CHUNK_SHIFT;
    atomic_fetch_or_explicit(&chunk_map[number / 64], (uint64_t)1 << number % 64, memory_order_relaxed);
    stock.uncut = chunk;
    stock.chunk_end = chunk + CHUNK_SIZE;
    return true;
}

static Slab *take_empty_slab(void) {
    HF_HOLD(&hf_locks[HF_LOCK_SLABS]);
    Slab *slab = stock.resident;
    if (slab) {
        stock.resident = slab->next;
        stock.resident_count--;
        return slab;
    }
    if (stock.returned.count) {
        if (LEAST_ALLOWANCE + stock.raised < MOST_ALLOWANCE) stock.raised++;
        return stock.returned.items[--stock.returned.count];
    }
    if (stock.uncut == stock.chunk_end && !add_chunk()) return NULL;
    stock.uncut += SLAB_SIZE;
    return (Slab *)(void *)(stock.uncut - SLAB_SIZE);
}

static void give_empty_slab(Slab *slab) {
    HF_HOLD(&hf_locks[HF_LOCK_SLABS]);
    if (stock.resident_count < LEAST_ALLOWANCE + stock.raised) {
        slab->next = stock.resident;
        stock.resident = slab;
        stock.resident_count++;
        return;
    }
    // Without the first, the kernel would fill the hole again to make a huge page.
    hf_advise((void *)((uintptr_t)slab & -(uintptr_t)CHUNK_SIZE), CHUNK_SIZE, MADV_NOHUGEPAGE);
    hf_advise(slab, SLAB_SIZE, MADV_DONTNEED);
    hf_vector_append(&stock.returned, slab);
}

// The ring's head is the word that its lock guards. A slab joins at the back, to gather more free slots before its
// turn.
static void join_ring(HfLock *lock, Slab *slab) {
    Slab *head = lock->guarded;
    if (!head) {
        lock->guarded = slab->next = slab->previous = slab;
        return;
    }
    slab->next = head;
    slab->previous = head->previous;
    head->previous = head->previous->next = slab;
}

static void leave_ring(HfLock *lock, Slab *slab) {
    slab->previous->next = slab->next;
    slab->next->previous = slab->previous;
    if (lock->guarded == slab) lock->guarded = slab->next == slab ? NULL : slab->next;
    slab->next = NULL;
}

static bool has_untouched_slot(const Slab *slab, size_t offset) {
    return offset - HF_HEADER_SIZE + slab->slot_size <= SLAB_SIZE;
}

static size_t take_from(Slab *slab, id *slots, size_t wanted) {
    size_t count = 0;
    while (slab->free_words && count < wanted) {
        size_t word = (size_t)__builtin_ctzll(slab->free_words);
        uint64_t bits = slab->free[word];
        char *start = (char *)slab + word * 64 * HF_GRANULE;
        for (; bits && count < wanted; bits &= bits - 1)
            slots[count++] = (id)(void *)(start + (size_t)__builtin_ctzll(bits) * HF_GRANULE);
        slab->free[word] = bits;
        if (!bits) slab->free_words &= slab->free_words - 1;
    }
    size_t offset = slab->untouched;
    for (; count < wanted && has_untouched_slot(slab, offset); offset += slab->slot_size)
        slots[count++] = (id)(void *)((char *)slab + offset);
    slab->untouched = (uint32_t)offset;
    slab->taken += (uint32_t)count;
    return count;
}

size_t hf_slabs_take(size_t size_class, id *slots, size_t wanted) {
    HF_HOLD(&hf_locks[HF_LOCK_SIZE_CLASSES + size_class]);
    Slab *slab = held_lock->guarded;
    if (!slab) {
        if (!(slab = take_empty_slab())) return 0;
        *slab = (Slab){.slot_size = (uint32_t)size_class * HF_GRANULE, .untouched = FIRST_SLOT};
        join_ring(held_lock, slab);
    }
    size_t count = take_from(slab, slots, wanted);
    if (!slab->free_words && !has_untouched_slot(slab, slab->untouched)) leave_ring(held_lock, slab);
    return count;
}

void hf_slabs_give(size_t size_class, const id *slots, size_t count) {
    HF_HOLD(&hf_locks[HF_LOCK_SIZE_CLASSES + size_class]);
    for (size_t index = 0; index < count;) {
        // Neighbours in a batch are mostly neighbours in memory, so a run of them costs one update of the slab.
        uintptr_t run = (uintptr_t)slots[index] / HF_GRANULE / 64;
        Slab *slab = slab_of(slots[index]);
        uint64_t bits = 0;
        size_t first = index;
        for (; index < count && (uintptr_t)slots[index] / HF_GRANULE / 64 == run; index++)
            bits |= (uint64_t)1 << (uintptr_t)slots[index] / HF_GRANULE % 64;

        slab->free[run % FREE_WORDS] |= bits;
        slab->free_words |= (uint64_t)1 << run % FREE_WORDS;
        slab->taken -= (uint32_t)(index - first);
        if (!slab->next) join_ring(held_lock, slab);
        if (slab->taken == 0 && slab->next != slab) {
            leave_ring(held_lock, slab);
            give_empty_slab(slab);
        }
    }
}

HfSlabPlace hf_slab_place(const void *address) {
    size_t number = (uintptr_t)address >> CHUNK_SHIFT;
    if (number / 64 >= HF_COUNT_OF(chunk_map) || !(hf_load_relaxed(&chunk_map[number / 64]) >> number % 64 & 1))
        return HF_OUTSIDE_SLABS;
    uint32_t offset = (uintptr_t)address % SLAB_SIZE, slot_size = slab_of(address)->slot_size;
    return slot_size && (offset - FIRST_SLOT) % slot_size == 0 ? HF_AT_SLOT : HF_INSIDE_SLOT;
}
