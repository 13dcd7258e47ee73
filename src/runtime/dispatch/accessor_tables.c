#include "dispatch/accessor_tables.h"
#include "base/memory.h"
#include "base/table.h"
#include "dispatch/class_table.h"

typedef struct AccessorTable {
    struct AccessorTable *next; // for the same selector
    HfClassTable *classes;
    uint32_t kind;
} AccessorTable;

static HfTable accessors_by_function, tables_by_key;

void hf_accessors_add(const HfCompiledAccessor *accessors, size_t count) {
    hf_table_reserve(&accessors_by_function, count);
    for (size_t index = 0; index < count; index++)
        hf_table_insert(&accessors_by_function, (uintptr_t)accessors[index].function, (void *)&accessors[index]);
}

// False if another file of the image has added it.
static bool add_table(const HfCompiledAccessorTable *compiled) {
    const char *key = hf_selector_key(&(struct objc_selector){compiled->selector_name, NULL});
    AccessorTable *first = hf_table_find(&tables_by_key, key);
    for (const AccessorTable *table = first; table; table = table->next)
        if (table->classes == compiled->table) return false;

    hf_watch_key(key);
    AccessorTable *added = hf_allocate_permanent(sizeof *added);
    added->classes = compiled->table;
    added->kind = compiled->kind;
    if (first) {
        added->next = first->next;
        first->next = added;
    } else {
        hf_table_insert(&tables_by_key, (uintptr_t)key, added);
    }
    return true;
}

bool hf_accessor_tables_add(const HfCompiledAccessorTable *tables, size_t count) {
    bool any_is_new = false;
    for (size_t index = 0; index < count; index++) any_is_new |= add_table(&tables[index]);
    return any_is_new;
}

// A caller that retains the result cannot tell whether the getter has retained and autoreleased it.
static bool serves(uint32_t accessor_kind, uint32_t table_kind) {
    if (accessor_kind == table_kind) return true;
    return accessor_kind == HF_ACCESS_GET + HF_ACCESS_POINTER && table_kind == HF_ACCESS_GET_OBJECT + HF_ACCESS_POINTER;
}

// 0 if the class must get real messages.
static uint64_t entry_for(Class cls, const HfCompiledAccessor *accessor) {
    if (hf_class_is(cls, HF_META) || !hf_class_table_admits(cls)) return 0;
    uint32_t offset = accessor->offset_variable ? (uint32_t)*accessor->offset_variable : accessor->constant_offset;
    return hf_class_table_entry(cls, offset);
}

void hf_accessor_tables_update(Class cls, uintptr_t key, void *imp) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    const HfCompiledAccessor *accessor = imp ? hf_table_find(&accessors_by_function, imp) : NULL;
    for (const AccessorTable *table = hf_table_find(&tables_by_key, (void *)key); table; table = table->next) {
        uint64_t entry = accessor && serves(accessor->kind, table->kind) ? entry_for(cls, accessor) : 0;
        hf_class_table_set(table->classes, HF_PAYLOAD_BITS, cls, entry);
    }
}
