// Restartable sequences: a few instructions that end in one store, and that the kernel abandons if the thread is
// preempted, takes a signal or is the target of count/barrier.h. So a sequence either runs to its store undisturbed,
// or has no effect. The C library registers each thread; see rseq(2).
//
// An abandoned sequence fails, and its caller does the work with atomic operations. Starting it again instead would
// never get past a debugger that is stepping through it.
#pragma once
#include "model/object.h"

// From the thread pointer to the word that tells the kernel which sequence is running. Constant after start-up.
HF_HIDDEN extern ptrdiff_t hf_rseq_word_offset;

// Whether the C library has registered this thread.
bool hf_rseq_is_available(void);

// A sequence runs from label 1 up to label 2. The kernel finds its descriptor at 3, and abandons it by jumping to 4,
// which must follow the signature that the C library chose.
#define HF_RSEQ_DESCRIPTOR                                                                                             \
    ".pushsection .data.rel.ro, \"aw\"\n"                                                                              \
    ".balign 32\n"                                                                                                     \
    "3: .long 0, 0\n"                                                                                                  \
    ".quad 1f, 2f - 1f, 4f\n"                                                                                          \
    ".popsection\n"

#ifdef __x86_64__
#include "count/rseq_x86_64.h"
#else
#include "count/rseq_aarch64.h"
#endif

// Each of those files defines these two. Both do nothing and return false unless `*guard` equals `wanted`.
//
// hf_rseq_compare_and_store(guard, wanted, word, expected, value)
//     Stores `value`, with release order, if `*word` is `expected`.
//
// hf_rseq_load_and_add(guard, wanted, variable, mask, expected, addend, &object)
//     Loads `object` from `*variable`. If it is in memory, its class has HF_FAST_COUNT and the `mask` bits of its
//     header are `expected`, adds `addend` to the header. Succeeds without that for nil and for a tagged pointer.
