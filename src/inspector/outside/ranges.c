#include "inspector/outside/ranges.h"

#include "common/support.h"

#include <stdlib.h>

void ranges_add(Ranges *ranges, uintptr_t start, uintptr_t end) {
    if (start >= end) return;
    ranges->items = grow(ranges->items, ranges->count, sizeof(Range));
    ranges->items[ranges->count++] = (Range){start, end};
}

void ranges_add_all(Ranges *ranges, const Ranges *more) {
    for (size_t i = 0; i < more->count; i++) ranges_add(ranges, more->items[i].start, more->items[i].end);
}

static int lower_first(const void *left, const void *right) {
    const Range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void ranges_join(Ranges *ranges) {
    if (!ranges->count) return;
    qsort(ranges->items, ranges->count, sizeof(Range), lower_first);
    Range *last = ranges->items;
    for (const Range *next = last + 1; next < ranges->items + ranges->count; next++) {
        if (next->start > last->end)
            *++last = *next;
        else if (next->end > last->end)
            last->end = next->end;
    }
    ranges->count = (size_t)(last - ranges->items) + 1;
}

Ranges ranges_subtract(const Ranges *from, const Ranges *holes) {
    Ranges result = {0};
    size_t first_hole = 0;
    for (size_t i = 0; i < from->count; i++) {
        Range rest = from->items[i];
        while (first_hole < holes->count && holes->items[first_hole].end <= rest.start) first_hole++;
        for (size_t hole = first_hole; hole < holes->count && holes->items[hole].start < rest.end; hole++) {
            ranges_add(&result, rest.start, holes->items[hole].start);
            rest.start = holes->items[hole].end;
        }
        ranges_add(&result, rest.start, rest.end);
    }
    return result;
}

static int compare_address(const void *address, const void *item) {
    const Range *range = item;
    return (*(const uintptr_t *)address >= range->end) - (*(const uintptr_t *)address < range->start);
}

Range ranges_find(const Ranges *ranges, uintptr_t address) {
    if (!ranges->count) return (Range){0};
    const Range *found = bsearch(&address, ranges->items, ranges->count, sizeof(Range), compare_address);
    return found ? *found : (Range){0};
}
