#include "count/stack_segment.h"
#include "base/checkers.h"
#include "base/memory.h"
#include "count/stack.h"
#include <sys/mman.h>

// GUARD_SIZE is a multiple of every page size. HEADER_SIZE keeps the stack pointer aligned.
enum { GUARD_SIZE = 64 << 10, HEADER_SIZE = 16 };
_Static_assert(sizeof(HfSegment) <= HEADER_SIZE, "a segment's header fits above its frames");

// In the assembly: sends the message with the stack pointer at `top`. Exceptions and backtraces pass through it.
HF_HIDDEN void hf_send_on_stack(id object, SEL selector, void *top);

static char *map_near(uintptr_t hint, size_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE;
    char *pages = mmap((void *)hint, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (pages == MAP_FAILED) hf_out_of_memory(size);
    return pages;
}

// A fortified longjmp refuses to go to a lower address, so a segment belongs below the stack that it continues. Any
// place will do if there is none.
static char *map_below(uintptr_t limit, size_t size) {
    char *pages = map_near(0, size);
    for (size_t distance = 2 * size; (uintptr_t)pages > limit && distance < limit; distance *= 2) {
        munmap(pages, size);
        pages = map_near((limit - distance) & ~(uintptr_t)(GUARD_SIZE - 1), size);
    }
    return pages;
}

static HfSegment *map_segment(uintptr_t limit, size_t size) {
    size_t mapped = GUARD_SIZE + hf_align_up(size + HEADER_SIZE, GUARD_SIZE);
    char *pages = map_below(limit, mapped);
    if (mprotect(pages, GUARD_SIZE, PROT_NONE)) hf_out_of_memory(mapped);
    HfSegment *segment = (HfSegment *)(pages + mapped - HEADER_SIZE);
    segment->low = (uintptr_t)pages + GUARD_SIZE;
    return segment;
}

static void unmap_segment(HfSegment *segment) {
    if (segment) munmap((char *)segment->low - GUARD_SIZE, GUARD_SIZE + hf_segment_size(segment) + HEADER_SIZE);
}

static HfSegment *take_segment(HfSegments *segments, size_t size) {
    uintptr_t limit = hf_stack_pointer();
    HfSegment *spare = segments->spare;
    segments->spare = NULL;
    if (spare && (uintptr_t)spare < limit && hf_segment_size(spare) >= size) return spare;
    unmap_segment(spare);
    return map_segment(limit, size);
}

// Gives up the segments inside `kept`. There is more than one if a longjmp has left some behind.
static void pop_segments(HfSegments *segments, const HfSegment *kept) {
    while (segments->innermost != kept) {
        unmap_segment(segments->spare);
        segments->spare = segments->innermost;
        segments->innermost = segments->innermost->outer;
    }
}

HfSegment *hf_segment_at(const HfSegments *segments, uintptr_t address) {
    HfSegment *segment = segments->innermost;
    while (segment && address - segment->low > hf_segment_size(segment)) segment = segment->outer;
    return segment;
}

typedef struct {
    HfSegments *segments;
    const HfSegment *outer;
} SegmentScope;

static void end_scope(const SegmentScope *scope) { pop_segments(scope->segments, scope->outer); }

void hf_send_on_segment(HfSegments *segments, HfSegment *current, size_t size, id object, SEL selector) {
    pop_segments(segments, current);
    HfSegment *segment = take_segment(segments, size);
    segment->outer = current;
    atomic_signal_fence(memory_order_release);
    segments->innermost = segment;

    const SegmentScope scope HF_ON_EXIT(end_scope) = {segments, current};
    const HfCheckedStack checked HF_ON_EXIT(hf_announce_stack_left) =
        hf_announce_stack((const char *)segment->low, (const char *)segment);
    hf_send_on_stack(object, selector, segment);
}

void hf_segments_free(HfSegments *segments) {
    // musl's pthread_exit does not unwind, so the thread may still be on one.
    pop_segments(segments, hf_segment_at(segments, hf_stack_pointer()));
    unmap_segment(segments->spare);
}
