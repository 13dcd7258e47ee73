// An allocator that is not glibc's. It never reuses memory.
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PREFIX = 16, CAPACITY = 1 << 30 };

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *aligned_alloc(size_t alignment, size_t size) {
    static char *area;
    static atomic_size_t used;
    if (!area) area = mmap(NULL, CAPACITY, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    uintptr_t start = (uintptr_t)area + atomic_fetch_add(&used, PREFIX + alignment + size);
    size_t *block = (size_t *)((start + PREFIX + alignment - 1) & -alignment);
    block[-2] = size;
    return block;
}

void *malloc(size_t size) { return aligned_alloc(PREFIX, size); }
void *calloc(size_t count, size_t size) { return aligned_alloc(PREFIX, count * size); }
size_t malloc_usable_size(void *block) { return block ? ((size_t *)block)[-2] : 0; }
void free(void *block) { (void)block; }

void *realloc(void *block, size_t size) {
    void *moved = aligned_alloc(PREFIX, size);
    if (block) memcpy(moved, block, size < malloc_usable_size(block) ? size : malloc_usable_size(block));
    return moved;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
