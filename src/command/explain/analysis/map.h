// Memory and maps. Nothing is freed, since the process ends with the explanation.
#pragma once

#include <stddef.h>

// Returns zeroed memory.
void *allocate(size_t size) __attribute__((returns_nonnull));

// Maps keys, which it borrows, to pointers. A null key has no value, and a null map holds nothing.
typedef struct Map Map;

Map *map_by_text(void) __attribute__((returns_nonnull));
Map *map_by_address(void) __attribute__((returns_nonnull));
void *map_get(const Map *map, const void *key);
void map_set(Map *map, const void *key, const void *value);
