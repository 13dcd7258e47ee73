// Base's hash table, GSIMap, with hashing and equality from callbacks. Retaining and releasing are done here, after
// each change, because a release may run code that uses the table.
#import "table.h"

static inline NSUInteger hash_key(const Callbacks *callbacks, const void *key) {
    return callbacks->hash ? callbacks->hash(key) : (uintptr_t)key;
}

#define GSI_MAP_KTYPES GSUNION_PTR
#define GSI_MAP_VTYPES GSUNION_PTR
#define GSI_MAP_EXTRA Callbacks
#define GSI_MAP_HASH(map, key) hash_key(&(map)->extra, (key).ptr)
#define GSI_MAP_EQUAL(map, left, right) hf_values_equal(&(map)->extra, (left).ptr, (right).ptr)
#define GSI_MAP_RETAIN_KEY(map, key)
#define GSI_MAP_RELEASE_KEY(map, key)
#define GSI_MAP_RETAIN_VAL(map, value)
#define GSI_MAP_RELEASE_VAL(map, value)
#import <GNUstepBase/GSIMap.h>

struct Table {
    GSIMapTable_t map; // its `extra` is the keys' callbacks
    Callbacks values;
    uintptr_t inverted_owner; // so that the search for leaks does not take it for a reference
    unsigned long mutations;
    bool is_mutable;
};

static GSIMapKey as_key(const void *key) { return (GSIMapKey){.ptr = (void *)key}; }

static id owner_of(const Table *table) { return (id)~table->inverted_owner; }

Table *hf_table_create(id owner, const Callbacks *keys, const Callbacks *values) {
    Table *table = hf_allocated(malloc(sizeof *table));
    *table = (Table){.map.extra = *keys, .values = *values, .inverted_owner = ~(uintptr_t)owner, .is_mutable = true};
    GSIMapInitWithZoneAndCapacity(&table->map, NSDefaultMallocZone(), 0);
    return table;
}

Table *hf_table_copy(id owner, Table *table) {
    Table *copy = hf_table_create(owner, &table->map.extra, &table->values);
    hf_table_each(table, ^(const void *key, const void *value) {
        hf_table_set(copy, key, value);
    });
    return copy;
}

static void release_entry(Table *table, const void *key, const void *value) {
    hf_release_value(&table->map.extra, key);
    hf_release_value(&table->values, value);
}

static void release_map(Table *table, GSIMapTable map) {
    GSIMapEnumerator_t entries = GSIMapEnumeratorForMap(map);
    for (GSIMapNode node; (node = GSIMapEnumeratorNextNode(&entries));)
        release_entry(table, node->key.ptr, node->value.ptr);
    GSIMapEmptyMap(map);
}

void hf_table_destroy(Table *table) {
    release_map(table, &table->map);
    free(table);
}

void hf_table_make_immutable(Table *table) { table->is_mutable = false; }
const Callbacks *hf_table_key_callbacks(const Table *table) { return &table->map.extra; }
const Callbacks *hf_table_value_callbacks(const Table *table) { return &table->values; }
NSUInteger hf_table_count(const Table *table) { return table->map.nodeCount; }

bool hf_table_find(Table *table, const void *key, const void **stored_key, const void **value) {
    GSIMapNode node = GSIMapNodeForKey(&table->map, as_key(key));
    if (!node) return false;
    if (stored_key) *stored_key = node->key.ptr;
    if (value) *value = node->value.ptr;
    return true;
}

static void will_change(Table *table) {
    hf_require_mutable(owner_of(table), table->is_mutable);
    table->mutations++;
}

void hf_table_set(Table *table, const void *key, const void *value) {
    will_change(table);
    GSIMapKey new_key = as_key(hf_retain_value(&table->map.extra, key));
    GSIMapVal new_value = {.ptr = (void *)hf_retain_value(&table->values, value)};
    GSIMapNode node = GSIMapNodeForKey(&table->map, new_key);
    if (!node) {
        GSIMapAddPair(&table->map, new_key, new_value);
        return;
    }
    GSIMapNode_t old = *node;
    node->key = new_key;
    node->value = new_value;
    release_entry(table, old.key.ptr, old.value.ptr);
}

void hf_table_remove(Table *table, const void *key) {
    will_change(table);
    const void *stored_key;
    const void *value;
    if (!hf_table_find(table, key, &stored_key, &value)) return;
    GSIMapRemoveKey(&table->map, as_key(stored_key));
    release_entry(table, stored_key, value);
}

void hf_table_remove_all(Table *table) {
    will_change(table);
    GSIMapTable_t old = table->map;
    GSIMapInitWithZoneAndCapacity(&table->map, NSDefaultMallocZone(), 0);
    release_map(table, &old);
}

void hf_table_each(Table *table, void (^NS_NOESCAPE visit)(const void *key, const void *value)) {
    GSIMapEnumerator_t entries = GSIMapEnumeratorForMap(&table->map);
    for (GSIMapNode node; (node = GSIMapEnumeratorNextNode(&entries));) visit(node->key.ptr, node->value.ptr);
}

NSUInteger hf_table_fast_enumerate(Table *table, NSFastEnumerationState *state, id *buffer, NSUInteger room) {
    static_assert(sizeof(GSIMapEnumerator_t) <= sizeof state->extra, "the state has no room for the enumerator");
    GSIMapEnumerator_t *entries = (GSIMapEnumerator_t *)state->extra;
    if (state->state == 0) *entries = GSIMapEnumeratorForMap(&table->map);
    // The state is 1 more than the count of changes at the start. After a change, the enumerator's node may be gone.
    if (state->state != 0 && state->state != table->mutations + 1) objc_enumerationMutation(owner_of(table));
    state->state = table->mutations + 1;
    state->itemsPtr = buffer;
    state->mutationsPtr = &table->mutations;
    NSUInteger count = 0;
    for (GSIMapNode node; count < room && (node = GSIMapEnumeratorNextNode(entries));) buffer[count++] = node->key.ptr;
    return count;
}

NSEnumerator *hf_table_enumerator(Table *table, bool of_values) {
    CFMutableArrayRef items = CFArrayCreateMutable(NULL, 0, NULL);
    hf_table_each(table, ^(const void *key, const void *value) {
        CFArrayAppendValue(items, of_values ? value : key);
    });
    // The array does not retain the items, so it keeps their collection alive.
    objc_setAssociatedObject((id)items, table, owner_of(table), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return [CFBridgingRelease(items) objectEnumerator];
}
