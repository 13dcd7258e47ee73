// Short names for the compiler extensions that the runtime uses.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Everything is hidden unless a public header declares it or it carries this mark: the mark is for the symbols that
// only compiled code names.
#define HF_EXPORT __attribute__((visibility("default")))
// Declarations of shared variables need this, or each use goes through the GOT.
#define HF_HIDDEN __attribute__((visibility("hidden")))
#define HF_INLINE static inline __attribute__((always_inline, unused))
#define HF_NOINLINE __attribute__((noinline))
// For an entry point whose common case should be fetched as one cache line.
#define HF_HOT __attribute__((aligned(64)))
#define HF_COLD __attribute__((noinline, cold))
// A library that is loaded late gets such variables from a small reserve, so together they must stay under 128 bytes.
#define HF_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
// Runs `function(&variable)` when the scope ends, by return or by exception.
#define HF_ON_EXIT(function) __attribute__((cleanup(function), unused))

#define hf_likely(condition) __builtin_expect(!!(condition), 1)
#define hf_unlikely(condition) __builtin_expect(!!(condition), 0)

// Lets the compiler drop a caller's test for null.
#define hf_not_null(pointer) ((pointer) ? (pointer) : (__builtin_unreachable(), (pointer)))

#define hf_load_relaxed(address) atomic_load_explicit(address, memory_order_relaxed)
#define hf_load_acquire(address) atomic_load_explicit(address, memory_order_acquire)
#define hf_store_relaxed(address, value) atomic_store_explicit(address, value, memory_order_relaxed)
#define hf_store_release(address, value) atomic_store_explicit(address, value, memory_order_release)

#define HF_COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { HF_CACHE_LINE = 64 };

// `alignment` is a power of two.
HF_INLINE size_t hf_align_up(size_t size, size_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }
