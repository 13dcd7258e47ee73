#include "dispatch/shared_cache.h"
#include "base/memory.h"

// Each filling has a serial number of its own. A reader that sees the same number before and after it loads the other
// fields has seen one whole answer.
typedef struct {
    _Atomic uint64_t serial; // 0 while it is being written
    _Atomic Class cls;
    const char *_Atomic key;
    void *_Atomic answer;
} Entry;

// An answer may be in either place of a pair, so two that are asked in turn cannot keep overwriting each other.
enum { LOG2_PAIRS = 12, PAIR = 2 };

static Entry *_Atomic entries;
static uint64_t last_serial;
static _Atomic uint64_t last_cleared_serial;

static Entry *pair_for(Entry *table, Class cls, const char *key) {
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((uintptr_t)cls * multiplier ^ (uintptr_t)key) * multiplier;
    return &table[(hash >> (64 - LOG2_PAIRS)) * PAIR];
}

bool hf_shared_cache_find(Class cls, const char *key, void **answer) {
    Entry *table = hf_load_acquire(&entries);
    if (!table) return false;
    const Entry *pair = pair_for(table, cls, key);
    for (const Entry *entry = pair; entry < pair + PAIR; entry++) {
        uint64_t serial = hf_load_acquire(&entry->serial);
        if (hf_load_acquire(&entry->cls) != cls || hf_load_acquire(&entry->key) != key) continue;
        *answer = hf_load_acquire(&entry->answer);
        if (serial == hf_load_relaxed(&entry->serial) && serial > hf_load_relaxed(&last_cleared_serial)) return true;
    }
    return false;
}

static Entry *choose_entry(Entry *pair, Class cls, const char *key) {
    for (Entry *entry = pair; entry < pair + PAIR; entry++)
        if (hf_load_relaxed(&entry->cls) == cls && hf_load_relaxed(&entry->key) == key) return entry;
    bool first_is_older = hf_load_relaxed(&pair[0].serial) <= hf_load_relaxed(&pair[1].serial);
    return first_is_older ? &pair[0] : &pair[1];
}

void hf_shared_cache_fill(Class cls, const char *key, void *answer) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    if (!hf_load_relaxed(&entries)) hf_store_release(&entries, hf_allocate((PAIR << LOG2_PAIRS) * sizeof(Entry)));
    Entry *pair = pair_for(hf_load_relaxed(&entries), cls, key);
    Entry *entry = choose_entry(pair, cls, key);
    hf_store_relaxed(&entry->serial, 0);
    hf_store_release(&entry->cls, cls);
    hf_store_release(&entry->key, key);
    hf_store_release(&entry->answer, answer);
    hf_store_release(&entry->serial, ++last_serial);
}

void hf_shared_cache_clear(void) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    hf_store_release(&last_cleared_serial, last_serial);
}
