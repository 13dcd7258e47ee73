#include "inspector/base/shadow.h"

#include "inspector/base/memory.h"

#include <sys/mman.h>

enum {
    ADDRESS_BITS = 48,
    REGION_BITS = 28,
    REGION_COUNT = 1 << (ADDRESS_BITS - REGION_BITS),
    MARKS_PER_REGION = (1 << REGION_BITS) / GRANULE,
    MARKS_PER_RUN = 512,
};

typedef struct {
    Mark marks[MARKS_PER_REGION];
    bool used[MARKS_PER_REGION / MARKS_PER_RUN]; // spares a listing the pages that were never written
} Region;

// Not in the library's data, which a scan for pointers would have to read.
static Region *_Atomic *regions;

HF_INLINE size_t index_in_region(const void *address) { return (uintptr_t)address / GRANULE % MARKS_PER_REGION; }

static HF_COLD Region *add_region(size_t index) {
    if (!regions) regions = reserve(REGION_COUNT * sizeof *regions); // at the first malloc, with one thread
    Region *made = reserve_densely(sizeof *made), *existing = NULL;
    if (atomic_compare_exchange_strong(&regions[index], &existing, made)) return made;
    munmap(made, sizeof *made);
    return existing;
}

Mark *shadow_of(const void *address) {
    size_t region_index = ((uintptr_t)address >> REGION_BITS) % REGION_COUNT, index = index_in_region(address);
    Region *region = regions ? hf_load_acquire(&regions[region_index]) : NULL;
    if (hf_unlikely(!region)) region = add_region(region_index);
    if (!region->used[index / MARKS_PER_RUN]) region->used[index / MARKS_PER_RUN] = true;
    return &region->marks[index];
}

Mark mark_at(const void *address) {
    if ((uintptr_t)address >> ADDRESS_BITS || (uintptr_t)address % GRANULE || !regions) return 0;
    const Region *region = hf_load_acquire(&regions[(uintptr_t)address >> REGION_BITS]);
    size_t index = index_in_region(address);
    return region && region->used[index / MARKS_PER_RUN] ? region->marks[index] : 0;
}

void *record_of(const void *object) {
    Mark found = mark_at(object);
    return mark_kind(found) == MARK_RECORD ? (void *)mark_value(found) : NULL;
}

void shadow_each(void (*visit)(uintptr_t address, Mark *mark, void *context), void *context) {
    for (size_t region_index = 0; regions && region_index < REGION_COUNT; region_index++) {
        Region *region = regions[region_index];
        for (size_t run = 0; region && run < HF_COUNT_OF(region->used); run++) {
            if (!region->used[run]) continue;
            for (size_t index = run * MARKS_PER_RUN; index < (run + 1) * MARKS_PER_RUN; index++)
                if (region->marks[index])
                    visit((region_index << REGION_BITS) + index * GRANULE, &region->marks[index], context);
        }
    }
}
