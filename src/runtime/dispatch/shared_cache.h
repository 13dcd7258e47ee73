// One table of fixed size, shared by all classes, for the answers about methods that do not fit in a class's own cache.
// A new answer overwrites an old one, so asking every class about every selector takes no more memory.
//
// Readers take no lock. Writers hold HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// An answer is what the class's own cache would hold for the key plus HF_METHOD_KEY. False if the table has none.
bool hf_shared_cache_find(Class cls, const char *key, void **answer);

// Replaces any answer that the table has for this class and key.
void hf_shared_cache_fill(Class cls, const char *key, void *answer);

// Takes constant time.
void hf_shared_cache_clear(void);
