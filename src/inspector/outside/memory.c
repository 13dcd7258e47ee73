#include "inspector/outside/memory.h"

#include "common/support.h"

#include <string.h>

bool regions_add(Regions *regions, Range range, const char *bytes) {
    Region *last = regions->count ? &regions->items[regions->count - 1] : NULL;
    if (range.start >= range.end || (last && range.start < last->range.end)) return false;
    // One block from malloc can lie across several of the kernel's mappings.
    if (last && last->range.end == range.start && last->bytes + (range.start - last->range.start) == bytes) {
        last->range.end = range.end;
        return true;
    }
    regions->items = grow(regions->items, regions->count, sizeof(Region));
    regions->items[regions->count++] = (Region){range, bytes};
    return true;
}

static const Region *region_in(const Regions *regions, uintptr_t address) {
    for (size_t low = 0, high = regions->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const Region *region = &regions->items[middle];
        if (address < region->range.start)
            high = middle;
        else if (address >= region->range.end)
            low = middle + 1;
        else
            return region;
    }
    return NULL;
}

// Sets how many bytes can be read from the result on.
static const char *bytes_from(const Memory *memory, uintptr_t address, size_t *available) {
    const Region *region = region_in(&memory->data, address);
    if (!region) region = region_in(&memory->constants, address);
    *available = region ? region->range.end - address : 0;
    return region ? region->bytes + (address - region->range.start) : NULL;
}

const void *memory_bytes(const Memory *memory, uintptr_t address, size_t size) {
    size_t available;
    const char *bytes = bytes_from(memory, address, &available);
    return size <= available ? bytes : NULL;
}

uint64_t memory_number(const Memory *memory, uintptr_t address, size_t size) {
    const void *bytes = memory_bytes(memory, address, size);
    uint64_t number = 0;
    if (bytes) memcpy(&number, bytes, size);
    return number;
}

const char *memory_text(const Memory *memory, uintptr_t address) {
    size_t available;
    const char *text = bytes_from(memory, address, &available);
    return text && memchr(text, '\0', available) ? text : NULL;
}
