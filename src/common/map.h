// A map from words to pointers. It has no lock of its own.
#pragma once

#include <stdint.h>

// All zeros is an empty one.
typedef struct {
    void *tree;
} Map;

// Where the key's value is kept, for as long as the map lasts. It starts out null.
void **map_slot(Map *map, uint64_t key);

// The key's value, or null.
void *map_find(const Map *map, uint64_t key);

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

// Null is like the empty text.
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    while (text && *text) hash = hash_word(hash, (unsigned char)*text++);
    return hash_word(hash, 1);
}
