// Counting in a process that has only ever had one thread, which takes one plain instruction. The optimiser inlines
// this file into programs, so it includes nothing else of the runtime.
//
// A signal handler may count the same object, so the change must be a single instruction. AArch64 has no plain one.
#pragma once
#include "../base/optimiser_abi.h"
#include <stdbool.h>

#define HF_SINGLE_THREAD_INLINE static inline __attribute__((always_inline, unused))

// glibc clears this before it starts a second thread. Where the C library has none, the runtime's is always clear.
extern __attribute__((visibility("default"))) char __libc_single_threaded;

HF_SINGLE_THREAD_INLINE bool hf_is_single_threaded(void) { return __libc_single_threaded; }

#ifdef __x86_64__

enum { HF_HAS_PLAIN_ADDITION = true };

// Returns what the word was.
HF_SINGLE_THREAD_INLINE uint64_t hf_plain_fetch_add(void *word, uint64_t amount) {
    __asm__ volatile("xadd %0, %1" : "+r"(amount), "+m"(*(uint64_t *)word) : : "cc");
    return amount;
}

// Returns false, with the word as it was, if the sum has its top bit set.
HF_SINGLE_THREAD_INLINE bool hf_add_below_top_bit(uint64_t *word, uint64_t amount) {
    bool is_negative;
    __asm__ volatile("add %2, %0" : "+m"(*word), "=@ccs"(is_negative) : "er"(amount));
    if (__builtin_expect(!is_negative, true)) return true;
    __asm__ volatile("sub %1, %0" : "+m"(*word) : "er"(amount) : "cc");
    return false;
}

// Both take a header without a record, and return false if they have done nothing.

HF_SINGLE_THREAD_INLINE bool hf_single_thread_increment(uint64_t *header) {
    return hf_add_below_top_bit(header, (uint64_t)1 << HF_HEADER_COUNT_SHIFT);
}

// For an object that is not dying. Never the last release, which borrows from the top bit.
HF_SINGLE_THREAD_INLINE bool hf_single_thread_decrement(uint64_t *header) {
    return hf_add_below_top_bit(header, -((uint64_t)1 << HF_HEADER_COUNT_SHIFT));
}

#else

enum { HF_HAS_PLAIN_ADDITION = false };

HF_SINGLE_THREAD_INLINE uint64_t hf_plain_fetch_add(void *word, uint64_t amount) {
    return __atomic_fetch_add((uint64_t *)word, amount, __ATOMIC_RELAXED);
}

HF_SINGLE_THREAD_INLINE bool hf_single_thread_increment(const uint64_t *header) { return (void)header, false; }
HF_SINGLE_THREAD_INLINE bool hf_single_thread_decrement(const uint64_t *header) { return (void)header, false; }

#endif
