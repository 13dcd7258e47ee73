#include "map.h"

#include "common/support.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct Map {
    void *tree;
    int (*compare)(const void *, const void *);
};

typedef struct {
    const void *key, *value;
} Entry;

void *allocate(size_t size) { return allocated(calloc(1, size ? size : 1)); }

static int compare_texts(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->key, ((const Entry *)right)->key);
}

static int compare_addresses(const void *left_entry, const void *right_entry) {
    uintptr_t left = (uintptr_t)((const Entry *)left_entry)->key, right = (uintptr_t)((const Entry *)right_entry)->key;
    return (left > right) - (left < right);
}

Map *map_by_text(void) { return memcpy(allocate(sizeof(Map)), &(Map){NULL, compare_texts}, sizeof(Map)); }
Map *map_by_address(void) { return memcpy(allocate(sizeof(Map)), &(Map){NULL, compare_addresses}, sizeof(Map)); }

void *map_get(const Map *map, const void *key) {
    Entry **found = map && key ? (Entry **)tfind(&(Entry){.key = key}, &map->tree, map->compare) : NULL;
    return found ? (void *)(*found)->value : NULL;
}

void map_set(Map *map, const void *key, const void *value) {
    if (!key) return;
    Entry *entry = allocate(sizeof *entry);
    entry->key = key;
    (*(Entry **)allocated(tsearch(entry, &map->tree, map->compare)))->value = value;
}
