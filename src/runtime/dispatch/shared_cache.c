#include "dispatch/shared_cache.h"
#include "base/memory.h"

// Each filling has a serial number of its own. A reader that sees the same number before and after it loads the other
// fields has seen one whole answer.
typedef struct {
    _Atomic uint64_t serial; // 0 while it is being written
    _Atomic Class cls;
    const char *_Atomic key;
    _Atomic Method method;
} Answer;

// An answer may be in either place of a pair, so two that are asked in turn cannot keep overwriting each other.
enum { LOG2_PAIRS = 12, PAIR = 2 };

static Answer *_Atomic answers;
static uint64_t last_serial;
static _Atomic uint64_t last_cleared_serial;

static Answer *pair_for(Answer *table, Class cls, const char *key) {
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((uintptr_t)cls * multiplier ^ (uintptr_t)key) * multiplier;
    return &table[(hash >> (64 - LOG2_PAIRS)) * PAIR];
}

bool hf_shared_cache_find(Class cls, const char *key, Method *method) {
    Answer *table = hf_load_acquire(&answers);
    if (!table) return false;
    const Answer *pair = pair_for(table, cls, key);
    for (const Answer *answer = pair; answer < pair + PAIR; answer++) {
        uint64_t serial = hf_load_acquire(&answer->serial);
        if (hf_load_acquire(&answer->cls) != cls || hf_load_acquire(&answer->key) != key) continue;
        *method = hf_load_acquire(&answer->method);
        if (serial == hf_load_relaxed(&answer->serial) && serial > hf_load_relaxed(&last_cleared_serial)) return true;
    }
    return false;
}

void hf_shared_cache_fill(Class cls, const char *key, Method method) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    if (!hf_load_relaxed(&answers)) hf_store_release(&answers, hf_allocate((PAIR << LOG2_PAIRS) * sizeof(Answer)));
    Answer *pair = pair_for(hf_load_relaxed(&answers), cls, key);
    Answer *older = hf_load_relaxed(&pair[0].serial) <= hf_load_relaxed(&pair[1].serial) ? &pair[0] : &pair[1];
    hf_store_relaxed(&older->serial, 0);
    hf_store_release(&older->cls, cls);
    hf_store_release(&older->key, key);
    hf_store_release(&older->method, method);
    hf_store_release(&older->serial, ++last_serial);
}

void hf_shared_cache_clear(void) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    hf_store_release(&last_cleared_serial, last_serial);
}
