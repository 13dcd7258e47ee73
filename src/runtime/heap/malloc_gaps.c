#include "heap/malloc_gaps.h"
#include <errno.h>
#include <malloc.h>
#include <unistd.h>

enum { LEAST_WORTH_NOTICE = 2 << 20 };

static _Atomic size_t grown, interval = LEAST_WORTH_NOTICE;
static _Atomic ptrdiff_t unused_gap_bytes;

// mallinfo2 came with glibc 2.33. musl's malloc returns free pages by itself.
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33

static bool is_much(size_t bytes, size_t heap_size) { return bytes >= LEAST_WORTH_NOTICE && bytes >= heap_size / 4; }

static void examine_malloc(void) {
    struct mallinfo2 heap = mallinfo2();
    // These calls take time in proportion to malloc's heap, so the slabs must grow in proportion before the next.
    hf_store_relaxed(&interval, LEAST_WORTH_NOTICE + heap.arena / 8);
    if (!is_much(heap.fordblks, heap.arena)) return;
    malloc_trim(0);
    heap = mallinfo2();

    // Of each gap, the two ends stay resident. On average they come to one page.
    size_t resident = heap.ordblks * (size_t)getpagesize();
    if (resident > heap.fordblks) resident = heap.fordblks;
    if (is_much(resident, heap.arena)) hf_store_relaxed(&unused_gap_bytes, (ptrdiff_t)resident);
}

#else

static void examine_malloc(void) {}

#endif

void hf_malloc_gaps_note_growth(size_t bytes) {
    if (atomic_fetch_add_explicit(&grown, bytes, memory_order_relaxed) < hf_load_relaxed(&interval)) return;
    hf_store_relaxed(&grown, 0);
    int saved = errno;
    examine_malloc();
    errno = saved;
}

bool hf_malloc_gaps_are_waiting(void) { return hf_load_relaxed(&unused_gap_bytes) > 0; }

void hf_malloc_gaps_use(size_t bytes) {
    atomic_fetch_sub_explicit(&unused_gap_bytes, (ptrdiff_t)bytes, memory_order_relaxed);
}
