#include "inspector/leaks/roots.h"

#include "inspector/base/mappings.h"
#include "inspector/leaks/pages.h"
#include "inspector/leaks/threads.h"

#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

enum {
    STOP_SECONDS = 5,
    // glibc keeps the static thread-local variables on one side of a thread's descriptor, and the values of its keys
    // within it. This covers the descriptor and the spare room for libraries loaded later.
    DESCRIPTOR_SIZE = 8192,
};

typedef struct {
    Roots roots;
    Thread *threads;
    bool has_stopped;
    Mappings mappings;
    size_t thread_local_size;
} Search;

static uintptr_t higher(uintptr_t a, uintptr_t b) { return a > b ? a : b; }
static uintptr_t lower(uintptr_t a, uintptr_t b) { return a < b ? a : b; }

// Adds the readable parts of a range.
static void add(Search *search, uintptr_t start, uintptr_t end, bool is_stack) {
    const Mapping *last = search->mappings.items + search->mappings.count,
                  *first = mapping_at(&search->mappings, start);
    for (const Mapping *each = first ? first : search->mappings.items; each < last && each->start < end; each++) {
        if (!each->is_readable || each->end <= start) continue;
        Roots *roots = &search->roots;
        roots->items = grow(roots->items, roots->count, sizeof *roots->items);
        roots->items[roots->count++] = (Root){higher(start, each->start), lower(end, each->end), is_stack};
    }
}

// The threads are stopped from in here, so that none of them can be holding the loader's lock.
static int add_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    Search *search = context;
    if (!search->has_stopped) {
        search->threads = stop_other_threads();
        search->mappings = mappings_read();
        search->has_stopped = true;
    }
    // Our own variables point to plenty that they do not own.
    bool is_inspector = image->dlpi_addr == image_at((uintptr_t)add_image)->bias;
    for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++) {
        uintptr_t start = image->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_TLS) search->thread_local_size += segment->p_memsz + segment->p_align;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) && !is_inspector)
            add(search, start, start + segment->p_memsz, false);
    }
    return 0;
}

static void add_thread(Search *search, const Thread *thread) {
    add(search, (uintptr_t)thread->registers, (uintptr_t)thread->registers + thread->registers_size, true);

    // Any thread but the first has its descriptor at the top of its stack. A child of fork keeps the stack that it had.
    uintptr_t descriptor = (uintptr_t)thread->self, reach = search->thread_local_size + DESCRIPTOR_SIZE;
    const Mapping *home = mapping_at(&search->mappings, descriptor);
    const Mapping *current = mapping_at(&search->mappings, thread->stack_pointer + RED_ZONE);
    const Mapping *first_stack = mapping_at(&search->mappings, getauxval(AT_RANDOM));
    if (!home) return;
    uintptr_t top = lower(descriptor + reach, home->end);
    if (current == home && thread->stack_pointer < descriptor) {
        add(search, thread->stack_pointer, top, true);
        return;
    }
    add(search, higher(descriptor - reach, home->start), top, false);
    if (current) add(search, thread->stack_pointer, current->end, true);
    if (current == first_stack) return;

    // The thread is on a signal stack or a coroutine's, or has overflowed, so any part of its own may be in use.
    if (thread->id != getpid())
        add(search, home->start, top, true);
    else if (first_stack)
        add(search, first_stack->start, first_stack->end, true);
}

static void add_mapped(uintptr_t start, uintptr_t end, void *search) { add(search, start, end, false); }

Roots stop_and_find_roots(const Ending *ending) {
    Search search = {0};
    attempt_limit_wait(STOP_SECONDS);
    dl_iterate_phdr(add_image, &search);
    attempt_limit_wait(0);
    Thread own = {search.threads,       gettid(), pthread_self(), ending->registers, ending->registers_size,
                  ending->stack_pointer};
    for (const Thread *thread = &own; thread; thread = thread->next) add_thread(&search, thread);
    each_mapped_run(add_mapped, &search);
    const Frame *site = stack_site(ending->stack);
    search.roots.has_returned = !ending->signal && (!site || site->origin != ORIGIN_PROGRAM);
    return search.roots;
}
