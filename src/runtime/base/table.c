#include "base/table.h"
#include "base/error.h"
#include "base/memory.h"

enum { LEAST_CAPACITY = 4 };

static void place(HfTableArray *array, uintptr_t key, void *item) {
    size_t index = hf_table_home(array, key);
    while (hf_load_relaxed(&array->slots[index].item)) index = (index + 1) & array->mask;
    array->slots[index].key = key;
    hf_store_release(&array->slots[index].item, item);
}

static HfTableArray *resize(HfTable *table, size_t capacity) {
    HfTableArray *old = hf_load_relaxed(&table->array);
    HfTableArray *array = hf_allocate(sizeof *array + capacity * sizeof(HfTableSlot));
    array->mask = capacity - 1;
    for (size_t index = 0; old && index <= old->mask; index++) {
        void *item = hf_load_relaxed(&old->slots[index].item);
        if (item) place(array, old->slots[index].key, item);
    }
    if (table->lock_free_reads) array->outgrown = old;
    hf_store_release(&table->array, array);
    if (!table->lock_free_reads) hf_free(old);
    return array;
}

void hf_table_reserve(HfTable *table, size_t more) {
    const HfTableArray *array = hf_load_relaxed(&table->array);
    size_t capacity = array ? array->mask + 1 : 0, needed = LEAST_CAPACITY;
    while ((table->count + more) * 4 > needed * 3) needed *= 2;
    if (needed > capacity) resize(table, needed);
}

void hf_table_insert(HfTable *table, uintptr_t key, void *item) {
    HfTableArray *array = hf_load_relaxed(&table->array);
    size_t capacity = array ? array->mask + 1 : 0;
    if (!array || (size_t)table->count * 4 >= capacity * 3)
        array = resize(table, array ? capacity * 2 : LEAST_CAPACITY);
    place(array, key, item);
    table->count++;
}

void hf_table_remove(HfTable *table, uintptr_t key, const void *item) {
    hf_assert(!table->lock_free_reads);
    HfTableArray *array = hf_load_relaxed(&table->array);
    size_t hole = hf_table_home(array, key);
    while (array->slots[hole].key != key || hf_load_relaxed(&array->slots[hole].item) != item)
        hole = (hole + 1) & array->mask;

    // Later items of the run move back into the hole, unless that would put them before their home.
    for (size_t index = (hole + 1) & array->mask;; index = (index + 1) & array->mask) {
        void *moved = hf_load_relaxed(&array->slots[index].item);
        if (!moved) break;
        size_t home = hf_table_home(array, array->slots[index].key);
        if (((index - home) & array->mask) < ((index - hole) & array->mask)) continue;
        array->slots[hole].key = array->slots[index].key;
        hf_store_relaxed(&array->slots[hole].item, moved);
        hole = index;
    }
    hf_store_relaxed(&array->slots[hole].item, NULL);
    table->count--;
    if (array->mask > 63 && table->count < array->mask / 8) resize(table, (array->mask + 1) / 2);
}

void hf_table_clear(HfTable *table) {
    hf_assert(!table->lock_free_reads);
    HfTableArray *array = hf_load_relaxed(&table->array);
    hf_store_relaxed(&table->array, NULL);
    table->count = 0;
    hf_free(array);
}

void *hf_table_next(const HfTable *table, size_t *position) {
    const HfTableArray *array = hf_load_relaxed(&table->array);
    while (array && *position <= array->mask) {
        void *item = hf_load_relaxed(&array->slots[(*position)++].item);
        if (item) return item;
    }
    return NULL;
}
