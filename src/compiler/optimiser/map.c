#include "optimiser/map.h"
#include "ir.h"
#include <stdlib.h>

static struct MapEntry *entry_for(const Map *map, LLVMValueRef key) {
    size_t index = (uintptr_t)key * 0x9E3779B97F4A7C15U >> 32;
    for (;; index++) {
        struct MapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || entry->key == key) return entry;
    }
}

uintptr_t map_get(const Map *map, LLVMValueRef key) { return map->count ? entry_for(map, key)->number : 0; }

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->entries = ir_allocate(map->capacity, sizeof *map->entries);
    for (unsigned index = 0; index < old.capacity; index++)
        if (old.entries[index].key) *entry_for(map, old.entries[index].key) = old.entries[index];
    free(old.entries);
}

void map_set(Map *map, LLVMValueRef key, uintptr_t number) {
    if (map->count >= map->capacity / 2) grow(map);
    struct MapEntry *entry = entry_for(map, key);
    if (!entry->key) map->count++;
    *entry = (struct MapEntry){key, number};
}

void *map_find(const Map *map, LLVMValueRef key) { return (void *)map_get(map, key); }
void map_put(Map *map, LLVMValueRef key, const void *pointer) { map_set(map, key, (uintptr_t)pointer); }

void map_clear(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

LLVMValueRef map_key_for_text(LLVMModuleRef module, const char *text, size_t length) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    return LLVMMetadataAsValue(context, LLVMMDStringInContext2(context, text, length));
}
