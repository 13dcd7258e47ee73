// A map from values to numbers or pointers. All zeros is an empty one.
#pragma once
#include <llvm-c/Types.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct MapEntry {
        LLVMValueRef key;
        uintptr_t number;
    } *entries;
    unsigned count, capacity;
} Map;

// 0 for a key that has not been set.
uintptr_t map_get(const Map *map, LLVMValueRef key);
void map_set(Map *map, LLVMValueRef key, uintptr_t number);

void *map_find(const Map *map, LLVMValueRef key);
void map_put(Map *map, LLVMValueRef key, const void *pointer);

// Also frees its memory.
void map_clear(Map *map);

// The same value for the same text.
LLVMValueRef map_key_for_text(LLVMModuleRef module, const char *text, size_t length);
