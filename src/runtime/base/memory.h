// Memory for the runtime's own data. Objects come from heap/heap.h.
#pragma once
#include "base/compiler.h"

// True for the one allocation that a test has chosen to fail.
bool hf_allocation_must_fail(void);
HF_COLD __attribute__((noreturn)) void hf_out_of_memory(size_t size);

// Zeroed, and freed with free(). The first returns null when memory runs out; the second stops the program.
void *hf_try_allocate(size_t size);
__attribute__((returns_nonnull)) void *hf_allocate(size_t size);

// As malloc and realloc, but they stop the program when memory runs out.
__attribute__((returns_nonnull)) void *hf_allocate_uncleared(size_t size);
__attribute__((returns_nonnull)) void *hf_reallocate(void *memory, size_t size);

// As free, for memory that may be freed under a lock of the runtime; see base/fork.h.
void hf_free(void *memory);

// Fresh pages, or null.
void *hf_try_map(size_t size);
// The same at a multiple of `alignment`, which is a power of two. Both are whole pages.
void *hf_try_map_at_multiple(size_t size, size_t alignment);
void hf_unmap(void *pages, size_t size);

// Huge pages spare a large heap most of its page faults and TLB misses, but would make a small one large.
enum { HF_HUGE_PAGE = 2 << 20 };

// Advice as for madvise. Whether the kernel takes it does not matter.
void hf_advise(void *pages, size_t size, int advice);

// Zeroed, 16-aligned and never freed.
__attribute__((returns_nonnull)) void *hf_allocate_permanent(size_t size);

// The same from an arena of the caller's, under a lock of the caller's. All zeros is an empty one.
typedef struct {
    struct HfArenaChunk *newest;
    size_t used, capacity;
} HfArena;

__attribute__((returns_nonnull)) void *hf_arena_allocate(HfArena *arena, size_t size);

// A growing array of pointers. All zeros is an empty one.
typedef struct {
    void **items;
    size_t count, capacity;
} HfVector;

void hf_vector_append(HfVector *vector, const void *item);
// Appends the address of each element of an array.
void hf_vector_append_each(HfVector *vector, const void *array, size_t count, size_t element_size);

// Hands the items to the caller as the API's copy functions do: null if there are none, else a null-terminated array
// to free(). `out_count` may be null.
void *hf_vector_finish(HfVector *vector, unsigned *out_count);
