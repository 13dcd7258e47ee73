// The hash table inside the dictionaries and sets that Core Foundation makes. A set's values are null.
#pragma once
#import "callbacks.h"

typedef struct Table Table;

// `owner` is the collection, which errors name.
Table *hf_table_create(id owner, const Callbacks *keys, const Callbacks *values);
Table *hf_table_copy(id owner, Table *table);
void hf_table_destroy(Table *table);
void hf_table_make_immutable(Table *table);

const Callbacks *hf_table_key_callbacks(const Table *table);
const Callbacks *hf_table_value_callbacks(const Table *table);
NSUInteger hf_table_count(const Table *table);

// Returns whether the key is present. Either result may be null.
bool hf_table_find(Table *table, const void *key, const void **stored_key, const void **value);
// Replaces both the key and the value of an entry that is present.
void hf_table_set(Table *table, const void *key, const void *value);
void hf_table_remove(Table *table, const void *key);
void hf_table_remove_all(Table *table);

void hf_table_each(Table *table, void (^NS_NOESCAPE visit)(const void *key, const void *value));
// These enumerate the keys, or the values.
NSUInteger hf_table_fast_enumerate(Table *table, NSFastEnumerationState *state, id *buffer, NSUInteger room);
NSEnumerator *hf_table_enumerator(Table *table, bool of_values);
