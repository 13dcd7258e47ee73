#include "inspector/leaks/pages.h"

#include "inspector/base/memory.h"
#include "inspector/stack/symbols.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// The kernel allows about this many mappings by default.
enum { SLOT_COUNT = 1 << 16 };

// The runtime maps memory under its own locks, so these are claimed without one.
typedef struct {
    _Atomic uintptr_t caller; // 0 for a free slot
    _Atomic uintptr_t start, end;
} Slot;

static Slot slots[SLOT_COUNT];
static _Atomic size_t slots_used;

static uintptr_t end_of(const void *start, size_t size) {
    return (uintptr_t)start + hf_align_up(size, (size_t)getpagesize());
}

static void remember(const void *start, size_t size, uintptr_t caller) {
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        uintptr_t none = 0;
        if (slots[i].caller || !atomic_compare_exchange_strong(&slots[i].caller, &none, caller)) continue;
        slots[i].start = (uintptr_t)start;
        slots[i].end = end_of(start, size);
        for (size_t used = slots_used; used <= i && !atomic_compare_exchange_weak(&slots_used, &used, i + 1);) continue;
        return;
    }
}

// Returns who mapped the pages, or 0. A hole in the middle of a mapping stays part of it.
static uintptr_t forget(const void *pages, size_t size) {
    uintptr_t start = (uintptr_t)pages, end = end_of(pages, size), caller = 0;
    for (Slot *slot = slots; slot < slots + slots_used; slot++) {
        if (slot->end <= start || end <= slot->start) continue;
        caller = slot->caller;
        if (start <= slot->start && slot->end <= end) {
            slot->end = 0;
            slot->caller = 0;
        } else if (start <= slot->start) {
            slot->start = end;
        } else if (slot->end <= end) {
            slot->end = start;
        }
    }
    return caller;
}

// glibc's headers name these parameters with reserved identifiers.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

HF_EXPORT void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    void *pages = (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
    if (pages != MAP_FAILED && (flags & MAP_ANONYMOUS) && is_noting_allocations())
        remember(pages, size, (uintptr_t)__builtin_return_address(0));
    return pages;
}

HF_EXPORT void *mmap64(void *address, size_t size, int protection, int flags, int file, off64_t offset)
    __attribute__((alias("mmap")));

HF_EXPORT int munmap(void *address, size_t size) {
    forget(address, size);
    return (int)syscall(SYS_munmap, address, size);
}

HF_EXPORT void *mremap(void *address, size_t old_size, size_t size, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    void *target = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    uintptr_t caller = forget(address, old_size);
    void *pages = (void *)syscall(SYS_mremap, address, old_size, size, flags, target);
    if (caller) remember(pages == MAP_FAILED ? address : pages, pages == MAP_FAILED ? old_size : size, caller);
    return pages;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// Reading a large reservation would take long, so the kernel is asked which pages are present or swapped out.
static void each_touched_run(const Slot *slot, int page_map, void (*visit)(uintptr_t, uintptr_t, void *),
                             void *context) {
    enum { BATCH = 4096, PRESENT_OR_SWAPPED_SHIFT = 62 };
    size_t page = (size_t)getpagesize();
    uint64_t entries[BATCH];
    uintptr_t run = slot->start;
    bool is_known = false;
    for (uintptr_t address = slot->start, i = 0; address < slot->end; address += page, i = (i + 1) % BATCH) {
        if (i == 0) is_known = pread(page_map, entries, sizeof entries, (off_t)(address / page * sizeof *entries)) > 0;
        if (!is_known || entries[i] >> PRESENT_OR_SWAPPED_SHIFT) continue;
        if (run < address) visit(run, address, context);
        run = address + page;
    }
    if (run < slot->end) visit(run, slot->end, context);
}

void each_mapped_run(void (*visit)(uintptr_t start, uintptr_t end, void *context), void *context) {
    int page_map = open("/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
    const Image *allocator = image_at(wrapped_allocator());
    for (const Slot *slot = slots; slot < slots + slots_used; slot++)
        if (slot->caller && code_origin(slot->caller) != ORIGIN_RUNTIME && image_at(slot->caller) != allocator)
            each_touched_run(slot, page_map, visit, context);
    if (page_map >= 0) close(page_map);
}
