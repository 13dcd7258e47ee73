// Each class's method cache: a hash table that is filled on demand.
//
// Readers, here and in the assembly, take no lock. Writers hold HF_LOCK_CLASSES and keep these rules:
// - An entry is filled with its key after its value, and belongs to that selector for good. When a method changes, the
//   value changes in place. A flush changes the keys so that nothing matches them, and allocates nothing.
// - A run of full entries never wraps around: the table goes on past its mask, and its last entry stays empty.
// - A larger table is published before its mask, and readers load the mask first, so an index is always in bounds.
// - A replaced table is kept until its class is disposed of. Tables double, so the old ones cost less than the new.
//
// A selector has up to two entries. Its key maps to the IMP that a send jumps to. Its key plus HF_METHOD_KEY maps to
// an answer for reflection and forwarding: the Method; or null if the class has none; or HF_DECLINED once the class's
// resolver has been offered the selector too. Entries for answers are rationed, and the answers that get none are kept
// for a while in dispatch/shared_cache.h.
#pragma once
#include "model/class.h"

struct HfCacheEntry {
    _Atomic uintptr_t key;
    void *_Atomic value;
};

_Static_assert(sizeof(HfCacheEntry) == HF_ENTRY_SIZE && offsetof(HfCacheEntry, value) == HF_ENTRY_VALUE_OFFSET,
               "model/offsets.h is out of date");

// The sum stays inside the name's own record, so it is no other name's address, and its home is the next entry.
enum { HF_METHOD_KEY = HF_ENTRY_SIZE + 1 };

#define HF_DECLINED ((void *)1)

// The cache of a class that has none yet.
HF_HIDDEN extern HfCacheEntry hf_empty_cache;

// See hf_caches_withhold.
HF_HIDDEN extern Method _Atomic hf_withheld_method;

HF_INLINE HfCacheEntry *hf_cache_find(Class cls, uintptr_t key) {
    size_t offset = key & hf_load_acquire(&cls->cache_mask);
    for (HfCacheEntry *entry = (HfCacheEntry *)((char *)hf_load_acquire(&cls->cache) + offset);; entry++) {
        uintptr_t found = hf_load_acquire(&entry->key);
        if (hf_likely(found == key)) return hf_not_null(entry);
        if (!found) return NULL;
    }
}

HF_INLINE void *hf_cache_value(const HfCacheEntry *entry) { return hf_load_acquire(&entry->value); }

// The Method in an answer, or null.
HF_INLINE Method hf_cache_as_method(void *answer) { return answer == HF_DECLINED ? NULL : answer; }

// Null on a miss.
HF_INLINE HfCacheEntry *hf_cache_find_imp(Class cls, SEL selector) {
    return hf_cache_find(cls, (uintptr_t)hf_load_relaxed(&selector->name));
}

HF_INLINE HfCacheEntry *hf_cache_find_method(Class cls, SEL selector) {
    return hf_cache_find(cls, (uintptr_t)hf_load_relaxed(&selector->name) + HF_METHOD_KEY);
}

// False if neither the class's cache nor the shared one has an answer for the key.
bool hf_cache_find_answer(Class cls, const char *key, void **answer);

// The rest need HF_LOCK_CLASSES.

void hf_cache_fill(Class cls, uintptr_t key, void *value);

// The class's method, or null, from a cache if one knows; and one knows afterwards.
Method hf_cache_method(Class cls, const char *key);

// Notes that the resolver has been offered a selector, unless the class has the method by now. Returns that method.
Method hf_cache_decline(Class cls, const char *key);

// These correct the caches of `owner` and of the classes that inherit the method from it.
void hf_caches_add_method(Class owner, Method added);
void hf_caches_change_imp(Class owner, Method changed);

// Makes sends of the method miss, and so wait for the lock, until hf_caches_change_imp is called for it.
void hf_caches_withhold(Class owner, Method method);

// Empties the caches of a class and all below it, or of every class if `top` is null.
void hf_caches_flush(Class top);

// The same for every class, unless no cache has taken an IMP since the last call.
void hf_caches_flush_if_filled(void);

// For a class that no thread can be messaging.
void hf_cache_free(Class cls);
