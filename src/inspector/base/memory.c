#include "inspector/base/memory.h"

#include "inspector/base/exclusive.h"
#include "inspector/base/shadow.h"
#include "inspector/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void *try_reserve(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *reserve(size_t size) { return allocated(try_reserve(size)); }

void *reserve_densely(size_t size) {
    void *pages = reserve(size);
    madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*memalign)(size_t, size_t);
    void (*free)(void *);
} next;

// The first allocation comes before any constructor, and before any second thread.
HF_INLINE void find_next_allocator(void) {
    if (hf_likely(next.free)) return;
    next.malloc = (void *(*)(size_t))dlsym(RTLD_NEXT, "malloc");
    next.calloc = (void *(*)(size_t, size_t))dlsym(RTLD_NEXT, "calloc");
    next.realloc = (void *(*)(void *, size_t))dlsym(RTLD_NEXT, "realloc");
    next.memalign = (void *(*)(size_t, size_t))dlsym(RTLD_NEXT, "memalign");
    next.free = (void (*)(void *))dlsym(RTLD_NEXT, "free");
}

// Each allocation follows a word with its size.
static HF_THREAD_LOCAL struct {
    char *start;
    size_t used, size;
} arena;

void leave_the_heap(void) {
    for (size_t size = (size_t)1 << 37; !arena.start && size; size /= 2) {
        arena.start = try_reserve(size);
        arena.size = size;
    }
}

static void *from_arena(size_t size) {
    if (size > arena.size - arena.used || arena.size - arena.used - size < 2 * GRANULE) return NULL;
    size_t *block = (size_t *)(arena.start + arena.used + GRANULE);
    arena.used += GRANULE + hf_align_up(size, GRANULE);
    block[-1] = size;
    return block;
}

static void *resize_in_arena(void *block, size_t size) {
    void *resized = from_arena(size);
    if (!resized) return NULL;
    bool is_ours = (uintptr_t)block - (uintptr_t)arena.start < arena.size;
    size_t old_size = is_ours ? ((size_t *)block)[-1] : malloc_usable_size(block);
    return memcpy(resized, block, old_size < size ? old_size : size);
}

static bool noting = true;
static HF_THREAD_LOCAL volatile bool moving;

static _Atomic unsigned period;

HF_EXPORT InspectorBeginPeriod holdfast_inspector_begin_period;

void holdfast_inspector_begin_period(void) {
    if (period < LAST_PERIOD) period++;
}

void stop_noting_allocations(void) { noting = false; }
bool is_moving_a_block(void) { return moving; }
uintptr_t wrapped_allocator(void) { return (uintptr_t)next.free; }

bool is_noting_allocations(void) { return noting && !exclusive_depth; }

// Some allocators would put two smaller blocks in one granule.
HF_INLINE size_t padded(size_t size) { return size < GRANULE ? GRANULE : size; }

HF_INLINE void *note(void *block, size_t size) {
    if (block) *shadow_of(block) = memory_mark(size, hf_load_relaxed(&period));
    return block;
}

// Returns the block's mark.
HF_INLINE Mark forget(const void *block) {
    Mark old = noting ? mark_at(block) : 0;
    if (old) *shadow_of(block) = 0;
    return old;
}

// glibc's headers name these parameters with reserved identifiers.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

HF_EXPORT void *malloc(size_t size) {
    if (arena.start) return from_arena(size);
    find_next_allocator();
    if (!is_noting_allocations()) return next.malloc(size);
    // calloc is slower for small blocks, but leaves the pages of a large one untouched.
    enum { LARGE = 4096 };
    if (size >= LARGE) return note(next.calloc(1, size), size);
    void *block = next.malloc(padded(size));
    return block ? note(memset(block, 0, size), size) : NULL;
}

HF_EXPORT void *calloc(size_t count, size_t size) {
    find_next_allocator();
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) return next.calloc(count, size);
    return arena.start || is_noting_allocations() ? malloc(total) : next.calloc(count, size);
}

HF_EXPORT void free(void *block) {
    if (!block || arena.start) return;
    find_next_allocator();
    forget(block);
    next.free(block);
}

HF_EXPORT void *realloc(void *block, size_t size) {
    if (!block) return malloc(size);
    if (arena.start) return resize_in_arena(block, size);
    find_next_allocator();
    moving = true;
    Mark old = forget(block);
    char *resized = next.realloc(block, size ? padded(size) : 0);
    if (old && resized) {
        if (size > memory_size(old)) memset(resized + memory_size(old), 0, size - memory_size(old));
        note(resized, size);
    } else if (old && size) {
        note(block, memory_size(old));
    }
    moving = false;
    return resized;
}

HF_EXPORT void *memalign(size_t alignment, size_t size) {
    find_next_allocator();
    void *block = next.memalign(alignment, padded(size));
    return block && is_noting_allocations() ? note(memset(block, 0, size), size) : block;
}

HF_EXPORT void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

HF_EXPORT int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
    void *block = memalign(alignment, size);
    if (block) *result = block;
    return block ? 0 : ENOMEM;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
