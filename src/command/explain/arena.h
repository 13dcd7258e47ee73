// Memory and maps that last for one explanation, and are then released together.
#pragma once

#include <stddef.h>

// Returns zeroed memory.
void *arena_allocate(size_t size) __attribute__((returns_nonnull));

// Returns a string, as sprintf would write it.
char *arena_format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Returns a string of the bytes from `start` up to `end`.
char *arena_copy(const char *start, const char *end) __attribute__((returns_nonnull));

// Maps strings, which it borrows, to pointers. A null key has no value, and a null map holds nothing.
typedef struct Map Map;

Map *map_new(void) __attribute__((returns_nonnull));
void *map_get(const Map *map, const char *key);
void map_set(Map *map, const char *key, const void *value);

void arena_release(void);
