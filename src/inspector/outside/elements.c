#include "inspector/outside/elements.h"

// From Base's GSIMap.h. Only a dictionary's entries have an object as their value.
typedef struct {
    uintptr_t zone, count, bucket_count, buckets;
} Table;

typedef struct {
    uintptr_t count, first;
} Bucket;

typedef struct {
    uintptr_t next, key, value;
} Entry;

// This ends the walk along a damaged chain.
enum { LONGEST_CHAIN = 1 << 16 };

static void add_array_elements(Graph *graph, const Memory *memory, const Node *array) {
    uintptr_t address = node_ivar(array, "_contents_array");
    size_t count = (uint32_t)node_ivar(array, "_count");
    // Those that lie in the array itself have their edges already.
    if (address % WORD || address - array->address < array->size) return;
    const uintptr_t *elements = memory_bytes(memory, address, count * WORD);
    for (size_t i = 0; elements && i < count; i++) graph_add_element(graph, array, elements[i]);
}

static void add_table_elements(Graph *graph, const Memory *memory, const Node *collection) {
    const Field *field = field_named(collection->layout, "map");
    if (!field || field->start % WORD || field->start + sizeof(Table) > collection->size) return;
    const Table *table = (const void *)((const char *)collection->bytes + field->start);
    if (table->buckets % WORD || table->bucket_count > UINT32_MAX) return;
    const Bucket *buckets = memory_bytes(memory, table->buckets, table->bucket_count * sizeof(Bucket));
    bool has_values = descends_from(collection->layout, "NSDictionary");
    for (size_t i = 0; buckets && i < table->bucket_count; i++) {
        uintptr_t entry = buckets[i].first;
        for (size_t j = 0; entry && j < buckets[i].count && j < LONGEST_CHAIN; j++) {
            graph_add_element(graph, collection, memory_word(memory, entry + offsetof(Entry, key)));
            if (has_values) graph_add_element(graph, collection, memory_word(memory, entry + offsetof(Entry, value)));
            entry = memory_word(memory, entry + offsetof(Entry, next));
        }
    }
}

void add_elements(Graph *graph, const Memory *memory, const Node *collection) {
    if (collection->layout->is_array)
        add_array_elements(graph, memory, collection);
    else
        add_table_elements(graph, memory, collection);
}
