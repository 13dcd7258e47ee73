// What the tables that optimised code reads have in common. base/optimiser_abi.h has their format.
#pragma once
#include "base/checkers.h"
#include "base/optimiser_abi.h"
#include "model/class.h"

_Static_assert(HF_TAG_MASK == HF_RECEIVER_TAG_MASK, "existing binaries test these bits");

// Code leaves out the retain and release of an object that it only reaches through tables, which a class's own -retain
// or a checking tool would notice.
HF_INLINE bool hf_class_table_admits(Class cls) {
    return !hf_checkers.slow_paths && !hf_class_is(cls, HF_CUSTOM_COUNT);
}

// A quick test of whether a change to a selector's method matters to more than the caches. Selectors share the bits.
enum { HF_WATCHED_KEY_WORDS = 128 };
HF_HIDDEN extern uint64_t hf_watched_keys[HF_WATCHED_KEY_WORDS];

HF_INLINE uint64_t *hf_watched_word(uintptr_t key) { return &hf_watched_keys[key / 16 / 64 % HF_WATCHED_KEY_WORDS]; }
HF_INLINE uint64_t hf_watched_bit(uintptr_t key) { return (uint64_t)1 << key / 16 % 64; }
HF_INLINE void hf_watch_key(const char *key) { *hf_watched_word((uintptr_t)key) |= hf_watched_bit((uintptr_t)key); }
HF_INLINE bool hf_key_may_be_watched(uintptr_t key) { return hf_unlikely(*hf_watched_word(key) & hf_watched_bit(key)); }

// Makes `entry`, which may be 0, the table's entry for the class. The class stays out if it gets no place of its own.
// `payload_bits` is 0 or HF_PAYLOAD_BITS. Needs HF_LOCK_CLASSES.
void hf_class_table_set(HfClassTable *table, unsigned payload_bits, Class cls, uint64_t entry);

// 0 if they do not fit.
HF_INLINE uint64_t hf_class_table_entry(Class cls, uint64_t payload) {
    if (payload >> HF_PAYLOAD_BITS || (uintptr_t)cls >> (64 - HF_PAYLOAD_BITS)) return 0;
    return (uintptr_t)cls << HF_PAYLOAD_BITS | payload;
}
