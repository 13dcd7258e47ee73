// A bias lets one thread, its holder, change a word with plain stores, which cost a fraction of an atomic operation.
//
// A thread marks the objects that it makes with its current bias. It changes their counts in a restartable sequence,
// which checks that the bias is still in force and that the word is as expected. Any other thread must first revoke the
// bias. Neither waits for the other:
//
//   holder                                   another thread
//   checks the bias: in force
//                                            withdraws the bias
//                                            barrier: the kernel abandons the holder's sequence
//   (never reaches its store)                takes the mark off the object, and counts atomically
//   counts atomically
//
// Had the holder reached its store before the barrier, the barrier would have made that store visible. Had it begun
// afterwards, its check would have failed. One revocation serves all the objects that carry the mark, and the holder
// then takes a new bias. The holder may use atomic operations on its own objects at any time.
#pragma once
#include "count/rseq.h"
#include <time.h>

// An epoch in the top 24 bits, and the index of the holder in the low 8. 0 is no bias. None is ever issued twice,
// because an object may carry it for any length of time.
typedef uint32_t HfBias;

enum { HF_HOLDER_COUNT = 256 };

// These are not thread-local, because a thread can end without the runtime hearing of it.
typedef struct {
    // The low half is the bias in force, or 0. bias.c describes the high half.
    _Alignas(HF_CACHE_LINE) _Atomic uint64_t state;
    _Atomic uint32_t revoked_epoch; // no sequence can still store under this epoch or an earlier one
    _Atomic clockid_t cpu_clock;
} HfHolder;

// The first is for all the threads that have no entry of their own, and never has a bias.
HF_HIDDEN extern HfHolder hf_holders[HF_HOLDER_COUNT];
HF_HIDDEN extern HF_THREAD_LOCAL uint16_t hf_own_holder_offset;

HF_INLINE HfHolder *hf_own_holder(void) { return (HfHolder *)(void *)((char *)hf_holders + hf_own_holder_offset); }
HF_INLINE HfBias hf_own_bias(void) { return (HfBias)hf_load_relaxed(&hf_own_holder()->state); }

// What a sequence compares with the bias of its object.
HF_INLINE const uint32_t *hf_own_bias_address(void) { return (const uint32_t *)(void *)&hf_own_holder()->state; }

// Replaces `expected` by `value`. Returns false, having done nothing, if `bias` is not the thread's, if a signal
// handler has changed the word, or if the thread was interrupted. `bias` is not 0.
HF_INLINE bool hf_store_if_biased(HfBias bias, void *word, uint64_t expected, uint64_t value) {
    return hf_likely(hf_rseq_compare_and_store(hf_own_bias_address(), bias, word, expected, value));
}

// How many more objects this thread makes without a bias before it calls hf_bias_review.
HF_HIDDEN extern HF_THREAD_LOCAL uint16_t hf_allocations_until_review;

// Chooses the bias, or 0, for a new instance of a class with these flags. False if it is time for a review instead.
HF_INLINE bool hf_bias_choose(uint32_t class_flags, HfBias *bias) {
    *bias = hf_unlikely(class_flags & HF_OFTEN_SHARED) ? 0 : hf_own_bias();
    if (hf_likely(*bias)) return true;
    if (hf_unlikely(!hf_allocations_until_review)) return false;
    hf_allocations_until_review--;
    return true;
}

// Gives the thread and the class their bias back if the rate of revocations allows. Returns that of a new instance.
HfBias hf_bias_review(Class cls);

// The functions from here to hf_bias_charge_class take no lock, leave errno alone and are safe in a signal handler.

// Whether this thread holds the bias, or did until it was revoked.
HF_INLINE bool hf_bias_was_issued_here(HfBias bias) { return &hf_holders[bias % HF_HOLDER_COUNT] == hf_own_holder(); }

// The thread's bias, which is a new one if the last was revoked. 0 while revocations are too frequent.
HfBias hf_bias_renew(void);

// Afterwards no sequence stores under this bias. Returns true if it was in force until this call.
bool hf_bias_revoke(HfBias bias);

// Records that an instance of the class has caused a revocation. While that is frequent, new ones get no bias.
void hf_bias_charge_class(Class cls);

void hf_bias_start(void);

// For the child of a fork.
void hf_bias_forget_lost_threads(void);
