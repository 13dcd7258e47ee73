// Lists of ranges of addresses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uintptr_t start, end;
} Range;

// It starts out as {0}.
typedef struct {
    Range *items;
    size_t count;
} Ranges;

static inline bool range_has(Range range, uintptr_t address) { return range.start <= address && address < range.end; }

// The alignment is a power of two.
static inline uintptr_t align_up(uintptr_t address, size_t alignment) { return (address + alignment - 1) & -alignment; }

// Ignores an empty range.
void ranges_add(Ranges *ranges, uintptr_t start, uintptr_t end);

void ranges_add_all(Ranges *ranges, const Ranges *more);

// Puts them in order, and joins those that overlap or touch.
void ranges_join(Ranges *ranges);

// The rest need ranges that are in order and do not overlap.

Ranges ranges_subtract(const Ranges *from, const Ranges *holes);

// The one that holds the address, or an empty range.
Range ranges_find(const Ranges *ranges, uintptr_t address);
