#include "map.h"

#include "support.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    uint64_t key;
    void *value;
} Entry;

static int compare(const void *left, const void *right) {
    uint64_t a = ((const Entry *)left)->key, b = ((const Entry *)right)->key;
    return (a > b) - (a < b);
}

static Entry *find(const Map *map, uint64_t key) {
    Entry **found = (Entry **)tfind(&(Entry){.key = key}, &map->tree, compare);
    return found ? *found : NULL;
}

void **map_slot(Map *map, uint64_t key) {
    Entry *entry = find(map, key);
    if (!entry) {
        entry = allocated(malloc(sizeof *entry));
        *entry = (Entry){.key = key};
        allocated(tsearch(entry, &map->tree, compare));
    }
    return &entry->value;
}

void *map_find(const Map *map, uint64_t key) {
    const Entry *entry = find(map, key);
    return entry ? entry->value : NULL;
}
