// A map from words to pointers, for use under the inspector's lock.
#pragma once
#include "inspector/base/borrowed.h"

// All zeros is an empty one.
typedef struct {
    void *tree;
} Map;

// Where the key's value is kept. It starts out null.
void **map_slot(Map *map, uint64_t key);

// The key's value, or null.
void *map_get(const Map *map, uint64_t key);

HF_INLINE uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}
