// The one hash table: open addressing from word-sized keys to non-null items. All zeros is an empty table.
//
// A key is an address, or the hash of something longer; then `matches` tells items with the same key apart.
// Writers need a lock of the owner's choosing. So do readers, unless the table has `lock_free_reads`: such a table
// keeps the arrays that it outgrows, which together are smaller than the current one, and its items are never removed.
#pragma once
#include "base/compiler.h"

typedef struct {
    uintptr_t key;
    void *_Atomic item; // null in an empty slot; written after the key
} HfTableSlot;

typedef struct HfTableArray {
    size_t mask;
    struct HfTableArray *outgrown;
    HfTableSlot slots[];
} HfTableArray;

typedef struct {
    HfTableArray *_Atomic array;
    uint32_t count;
    bool lock_free_reads;
} HfTable;

typedef bool HfTableMatch(const void *item, const void *wanted);

HF_INLINE size_t hf_table_home(const HfTableArray *array, uintptr_t key) {
    return (((key ^ key >> 32) * 0x9E3779B97F4A7C15U) >> 32) & array->mask;
}

HF_INLINE void *hf_table_search(const HfTable *table, uintptr_t key, HfTableMatch *matches, const void *wanted) {
    const HfTableArray *array = hf_load_acquire(&table->array);
    if (!array) return NULL;
    for (size_t index = hf_table_home(array, key);; index = (index + 1) & array->mask) {
        void *item = hf_load_acquire(&array->slots[index].item);
        if (!item || (array->slots[index].key == key && (!matches || matches(item, wanted)))) return item;
    }
}

HF_INLINE void *hf_table_find(const HfTable *table, const void *address) {
    return hf_table_search(table, (uintptr_t)address, NULL, NULL);
}

// Makes room for this many more items at once, which is quicker than growing step by step.
void hf_table_reserve(HfTable *table, size_t more);
void hf_table_insert(HfTable *table, uintptr_t key, void *item);
// The item must be in the table under that key.
void hf_table_remove(HfTable *table, uintptr_t key, const void *item);
void hf_table_clear(HfTable *table);

// Returns each item in turn and then null, starting from `*position` = 0. The table must not change meanwhile.
void *hf_table_next(const HfTable *table, size_t *position);
