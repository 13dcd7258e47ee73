#include "arena.h"

#include "common/support.h"

#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct Allocation {
    struct Allocation *previous;
    void *memory[];
} Allocation;

struct Map {
    Map *previous;
    void *tree;
};

typedef struct {
    const char *key;
    const void *value;
} Entry;

static Allocation *last_allocation;
static Map *last_map;

void *arena_allocate(size_t size) {
    Allocation *allocation = allocated(calloc(1, sizeof *allocation + size));
    allocation->previous = last_allocation;
    last_allocation = allocation;
    return (void *)allocation->memory;
}

char *arena_copy(const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    return memcpy(arena_allocate(length + 1), start, length);
}

char *arena_format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0) fail("out of memory");
    char *copy = arena_copy(text, text + length);
    free(text);
    return copy;
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->key, ((const Entry *)right)->key);
}

Map *map_new(void) {
    Map *map = arena_allocate(sizeof *map);
    map->previous = last_map;
    return last_map = map;
}

void *map_get(const Map *map, const char *key) {
    Entry **found = map && key ? (Entry **)tfind(&(Entry){.key = key}, &map->tree, compare_entries) : NULL;
    return found ? (void *)(*found)->value : NULL;
}

void map_set(Map *map, const char *key, const void *value) {
    if (!key) return;
    Entry *entry = arena_allocate(sizeof *entry);
    entry->key = key;
    (*(Entry **)allocated(tsearch(entry, &map->tree, compare_entries)))->value = value;
}

static void leave_to_arena(void *entry) { (void)entry; }

void arena_release(void) {
    for (; last_map; last_map = last_map->previous) tdestroy(last_map->tree, leave_to_arena);
    while (last_allocation) {
        Allocation *previous = last_allocation->previous;
        free(last_allocation);
        last_allocation = previous;
    }
}
