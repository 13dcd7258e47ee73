// Counting in a process that has only ever had one thread, which needs neither atomic operations nor a bias. The
// optimiser inlines this file into programs, so it includes nothing else of the runtime.
//
// A signal handler may count the same object, so each change is a single instruction. AArch64 has no plain one.
#pragma once
#include "base/optimiser_abi.h"
#include <stdbool.h>

#define HF_SINGLE_THREAD_INLINE static inline __attribute__((always_inline, unused))
#define HF_SELDOM(condition) __builtin_expect(!!(condition), false)

// glibc clears this before it starts a second thread. Where the C library has none, the runtime's is always clear.
extern __attribute__((visibility("default"))) char __libc_single_threaded;

HF_SINGLE_THREAD_INLINE bool hf_is_single_threaded(void) { return __libc_single_threaded; }

#ifdef __x86_64__
enum { HF_HAS_PLAIN_ADDITION = true };
#else
enum { HF_HAS_PLAIN_ADDITION = false };
#endif

// Returns whether the sum has its top bit set.
HF_SINGLE_THREAD_INLINE bool hf_plain_add(uint64_t *word, uint64_t amount) {
#ifdef __x86_64__
    bool is_negative;
    __asm__ volatile("addq %2, %0" : "+m"(*word), "=@ccs"(is_negative) : "er"(amount));
    return is_negative;
#else
    return (int64_t)__atomic_add_fetch(word, amount, __ATOMIC_RELAXED) < 0;
#endif
}

HF_SINGLE_THREAD_INLINE uint64_t hf_plain_read(const uint64_t *word) { return *(const volatile uint64_t *)word; }

// The words of the record whose index is in the low bits. `chunks` is hf_record_chunks.
HF_SINGLE_THREAD_INLINE uint64_t *hf_record_words(const void *chunks, uint64_t bits) {
    uint64_t *chunk = ((uint64_t *const *)chunks)[bits / HF_RECORDS_PER_CHUNK % HF_RECORD_CHUNK_COUNT];
    return chunk + bits % HF_RECORDS_PER_CHUNK * HF_RECORD_WORDS;
}

// These two take the header of a plain object, and return false if they have done nothing. If `chunks` is null they
// leave an object with a record alone.

HF_SINGLE_THREAD_INLINE bool hf_single_thread_retain(uint64_t *header, const void *chunks) {
    uint64_t bits = hf_plain_read(header);
    if (__builtin_expect(!(bits & HF_HEADER_RECORD), true)) {
        if (!HF_SELDOM(hf_plain_add(header, HF_HEADER_ONE))) return true;
        hf_plain_add(header, -HF_HEADER_ONE);
        return false;
    }
    if (!chunks) return false;
    uint64_t *state = hf_record_words(chunks, bits >> HF_HEADER_FIELD_SHIFT);
    if (HF_SELDOM(hf_plain_read(state) & HF_STATE_SATURATED)) return false;
    hf_plain_add(state, HF_STATE_ONE);
    return true;
}

// Never the last release.
HF_SINGLE_THREAD_INLINE bool hf_single_thread_release(uint64_t *header, const void *chunks) {
    uint64_t bits = hf_plain_read(header);
    if (__builtin_expect(!(bits & (HF_HEADER_RECORD | HF_HEADER_DYING)), true)) {
        // The last one borrows from the top bit.
        if (!HF_SELDOM(hf_plain_add(header, -HF_HEADER_ONE))) return true;
        hf_plain_add(header, HF_HEADER_ONE);
        return false;
    }
    if (!chunks || HF_SELDOM(bits & HF_HEADER_DYING)) return false;
    uint64_t *state = hf_record_words(chunks, bits >> HF_HEADER_FIELD_SHIFT);
    uint64_t before = hf_plain_read(state);
    if (HF_SELDOM(before & HF_STATE_SATURATED) || HF_SELDOM((uint32_t)before < 2 * HF_STATE_ONE)) return false;
    hf_plain_add(state, -HF_STATE_ONE);
    if (!HF_SELDOM((uint32_t)hf_plain_read(state) < HF_STATE_ONE)) return true;
    // A signal handler has released it meanwhile.
    hf_plain_add(state, HF_STATE_ONE);
    return false;
}

HF_SINGLE_THREAD_INLINE bool hf_is_weak_handle(uint64_t word) {
    return (int64_t)word < 0 && !(word & HF_RECEIVER_TAG_MASK);
}

// The object of a weak variable's handle, without a reference: it lives until the only thread releases something. Nil
// if it has died, and HF_PEEK_REFUSED if the runtime has to decide.
HF_SINGLE_THREAD_INLINE void *hf_single_thread_peek(uint64_t handle, const void *chunks) {
    const uint64_t *record = hf_record_words(chunks, handle >> HF_HANDLE_INDEX_SHIFT);
    uint64_t state = hf_plain_read(record);
    if (HF_SELDOM((state ^ handle) & HF_STATE_GENERATION)) return (void *)0;
    if (HF_SELDOM(state & HF_STATE_FLAGS)) return (void *)HF_PEEK_REFUSED;
    return (void *)-record[HF_RECORD_OBJECT_WORD];
}
