// One table of fixed size, shared by all classes, for the answers about methods that do not fit in a class's own cache.
// A new answer overwrites an old one, so asking every class about every selector takes no more memory.
//
// Readers take no lock. Writers hold HF_LOCK_CLASSES.
#pragma once
#include "model/class.h"

// True if the table knows the class's method for this selector key, or knows that it has none.
bool hf_shared_cache_find(Class cls, const char *key, Method *method);

void hf_shared_cache_fill(Class cls, const char *key, Method method);

// Takes constant time.
void hf_shared_cache_clear(void);
