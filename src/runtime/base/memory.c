#include "base/memory.h"
#include "base/force.h"
#include "base/lock.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

bool hf_allocation_must_fail(void) {
    static _Atomic size_t allocations;
    return hf_forced(HF_FORCE_FAILURE) &&
           atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed) + 1 == hf_forced(HF_FORCE_FAILURE);
}

void hf_out_of_memory(size_t size) { hf_fatal("out of memory: the runtime needs %zu more bytes", size); }

void *hf_try_allocate(size_t size) {
    if (hf_allocation_must_fail()) return NULL;
    hf_fork_allow();
    void *memory = calloc(1, size);
    hf_fork_forbid();
    return memory;
}

void *hf_allocate(size_t size) {
    void *memory = hf_try_allocate(size);
    if (!memory) hf_out_of_memory(size);
    return memory;
}

static char *try_map(size_t size, int protection) {
    if (hf_allocation_must_fail()) return NULL;
    void *pages = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *hf_try_map(size_t size) { return try_map(size, PROT_READ | PROT_WRITE); }

void *hf_try_map_at_multiple(size_t size, size_t alignment) {
    // Inaccessible at first, so that neither mlockall nor strict overcommit finds memory for the excess.
    char *area = try_map(size + alignment, PROT_NONE);
    if (!area) return NULL;
    // The highest place, because mappings are made downwards: neighbours then merge, and count once against the
    // kernel's limit on their number.
    size_t below = alignment - (uintptr_t)area % alignment, above = alignment - below;
    char *pages = area + below;
    hf_unmap(area, below);
    if (above) hf_unmap(pages + size, above);
    if (mprotect(pages, size, PROT_READ | PROT_WRITE) == 0) return pages;
    hf_unmap(pages, size);
    return NULL;
}

// A release must not change errno, here or in hf_advise.
void hf_unmap(void *pages, size_t size) {
    int saved = errno;
    munmap(pages, size);
    errno = saved;
}

void hf_advise(void *pages, size_t size, int advice) {
    int saved = errno;
    madvise(pages, size, advice);
    errno = saved;
}

void *hf_allocate_uncleared(size_t size) { return hf_reallocate(NULL, size); }

void *hf_reallocate(void *memory, size_t size) {
    if (hf_allocation_must_fail()) hf_out_of_memory(size);
    hf_fork_allow();
    memory = memory ? realloc(memory, size) : malloc(size);
    hf_fork_forbid();
    if (!memory) hf_out_of_memory(size);
    return memory;
}

void hf_free(void *memory) {
    hf_fork_allow();
    free(memory);
    hf_fork_forbid();
}

// Chunks come from malloc and stay chained, so that leak checkers find them and all that they point to.
typedef struct HfArenaChunk {
    struct HfArenaChunk *previous;
    _Alignas(16) char bytes[];
} Chunk;

// Selectors from one chunk seldom collide in a method cache, so chunks are large. The first is not, because mlockall
// pays for pages that are never touched.
enum { FIRST_CHUNK_SIZE = 16 << 10, CHUNK_SIZE = 256 << 10 };

void *hf_arena_allocate(HfArena *arena, size_t size) {
    size = hf_align_up(size, 16);
    if (!arena->newest || size > arena->capacity - arena->used) {
        size_t capacity = arena->newest ? CHUNK_SIZE : FIRST_CHUNK_SIZE;
        if (capacity < size) capacity = size;
        Chunk *chunk = hf_allocate(sizeof *chunk + capacity);
        chunk->previous = arena->newest;
        *arena = (HfArena){chunk, 0, capacity};
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

void *hf_allocate_permanent(size_t size) {
    static HfArena arena;
    HF_HOLD(&hf_locks[HF_LOCK_ARENA]);
    return hf_arena_allocate(&arena, size);
}

// One place always stays spare, for hf_vector_finish's terminator.
static void make_room(HfVector *vector, size_t more) {
    if (vector->count + more < vector->capacity) return;
    // Not realloc, after which the child of a fork could find the vector pointing at freed memory.
    size_t capacity = 2 * vector->capacity + more + 15;
    void **old = vector->items;
    void **items = (void **)hf_allocate_uncleared(capacity * sizeof *items);
    if (old) memcpy((void *)items, (const void *)old, vector->count * sizeof *items);
    vector->items = items;
    vector->capacity = capacity;
    if (old) hf_free((void *)old);
}

void hf_vector_append(HfVector *vector, const void *item) {
    make_room(vector, 1);
    vector->items[vector->count++] = (void *)item;
}

void hf_vector_append_each(HfVector *vector, const void *array, size_t count, size_t element_size) {
    if (!count) return;
    make_room(vector, count);
    void **items = vector->items + vector->count;
    for (size_t index = 0; index < count; index++) items[index] = (char *)array + index * element_size;
    vector->count += count;
}

void *hf_vector_finish(HfVector *vector, unsigned *out_count) {
    if (out_count) *out_count = (unsigned)vector->count;
    if (vector->items) vector->items[vector->count] = NULL;
    return (void *)vector->items;
}
