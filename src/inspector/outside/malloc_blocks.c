#include "inspector/outside/malloc_blocks.h"

// In glibc's terms a chunk is a block and its header. An arena's chunks lie end to end, and the last one is free.
typedef struct {
    uint64_t previous_size; // only if that chunk is free; otherwise the last word of its block
    uint64_t size_and_flags;
} Chunk;

enum { PREVIOUS_IN_USE = 1, IS_MAPPED = 2, CHUNK_FLAGS = 7, CHUNK_ALIGNMENT = 16, SMALLEST_CHUNK = 32 };

// The start of each heap of an arena other than the main one. An arena is described inside its first heap.
typedef struct {
    uint64_t arena, previous, size, writable_size;
} HeapHeader;

enum {
    HEAP_ALIGNMENT = 64 << 20,
    SMALLEST_PAGE = 4096,
    CONVINCING_RUN = 8,                // so many chunks in a row are no accident
    LARGEST_PREFIX = 2 * SMALLEST_PAGE // an arena's description, or a static executable's thread-local variables
};

// A range whose bytes are all there.
typedef struct {
    Range range;
    const char *bytes;
} View;

static const Chunk *chunk_at(const View *view, uintptr_t address) {
    return (const Chunk *)(const void *)(view->bytes + (address - view->range.start));
}

static size_t size_of(const Chunk *chunk) { return chunk->size_and_flags & ~(uint64_t)CHUNK_FLAGS; }

// The address of the next chunk, or 0 if there is no sound chunk at this one.
static uintptr_t next_chunk(const View *heap, uintptr_t address) {
    const Chunk *chunk = chunk_at(heap, address);
    size_t size = size_of(chunk);
    if (chunk->size_and_flags & IS_MAPPED || size < SMALLEST_CHUNK || size % CHUNK_ALIGNMENT) return 0;
    return size <= heap->range.end - address ? address + size : 0;
}

static bool begins_run(const View *heap, uintptr_t address) {
    if (!(chunk_at(heap, address)->size_and_flags & PREVIOUS_IN_USE)) return false;
    for (int count = 0; count < CONVINCING_RUN && address && address < heap->range.end; count++)
        address = next_chunk(heap, address);
    return address;
}

// The first address before `limit` at which a run of chunks begins, or the end of the heap.
static uintptr_t find_run(const View *heap, uintptr_t address, uintptr_t limit) {
    for (; address < limit && address < heap->range.end; address += CHUNK_ALIGNMENT)
        if (begins_run(heap, address)) return address;
    return heap->range.end;
}

// A thread that was stopped while it split a chunk has left one header unwritten. The walk goes on after that.
static void walk_heap(MallocBlocks *result, const View *heap, uintptr_t address) {
    uintptr_t end = heap->range.end;
    while (address < end) {
        uintptr_t next = next_chunk(heap, address);
        if (!next) {
            address = find_run(heap, address + CHUNK_ALIGNMENT, end);
            continue;
        }
        if (next < end && chunk_at(heap, next)->size_and_flags & PREVIOUS_IN_USE)
            ranges_add(&result->blocks, address + sizeof(Chunk), next + MALLOC_OVERHEAD);
        address = next;
    }
    result->has_arena = true;
}

// Each of these three returns how much memory it has recognised at the start of the view.

static size_t read_main_heap(MallocBlocks *result, const View *view) {
    uintptr_t first = find_run(view, view->range.start, view->range.start + LARGEST_PREFIX);
    // One size that happens to reach the end proves nothing.
    if (first == view->range.end || next_chunk(view, first) == view->range.end) return 0;
    walk_heap(result, view, first);
    return view->range.end - view->range.start;
}

static size_t read_other_heap(MallocBlocks *result, const View *view) {
    const HeapHeader *header = (const void *)view->bytes;
    uintptr_t start = view->range.start;
    if (start % HEAP_ALIGNMENT || !header->arena || header->arena % HEAP_ALIGNMENT >= SMALLEST_PAGE) return 0;
    if (!header->size || header->size % SMALLEST_PAGE || header->writable_size % SMALLEST_PAGE) return 0;
    if (header->size > header->writable_size || header->writable_size > view->range.end - start) return 0;
    View heap = {{start, start + header->size}, view->bytes};
    walk_heap(result, &heap, find_run(&heap, start + sizeof *header, heap.range.end));
    return header->writable_size;
}

static size_t read_mapped_chunk(MallocBlocks *result, const View *view) {
    const Chunk *chunk = chunk_at(view, view->range.start);
    size_t size = size_of(chunk);
    if (chunk->previous_size || (chunk->size_and_flags & CHUNK_FLAGS) != IS_MAPPED) return 0;
    if (size % SMALLEST_PAGE || size > view->range.end - view->range.start) return 0;
    ranges_add(&result->blocks, view->range.start + sizeof(Chunk), view->range.start + size);
    return size;
}

// The kernel joins neighbouring mappings, so a heap or a mapped chunk can begin at any page of a range. The main heap
// grows by brk, and has no neighbour but the executable.
MallocBlocks find_malloc_blocks(const Memory *memory, const Ranges *candidates, const Ranges *touched) {
    MallocBlocks result = {0};
    uintptr_t page = 0;
    for (size_t i = 0; i < touched->count; i++) {
        Range part = touched->items[i], whole = ranges_find(candidates, part.start);
        uintptr_t end = whole.end & -(uintptr_t)SMALLEST_PAGE;
        if (page < part.start) page = align_up(part.start, SMALLEST_PAGE);
        while (page < part.end && page < end) {
            View view = {{page, end}, memory_bytes(memory, page, end - page)};
            size_t size = read_mapped_chunk(&result, &view);
            if (!size) size = read_other_heap(&result, &view);
            if (!size && page == align_up(whole.start, SMALLEST_PAGE)) size = read_main_heap(&result, &view);
            ranges_add(&result.heaps, page, page + size);
            page += size ? size : SMALLEST_PAGE;
        }
    }
    return result;
}
