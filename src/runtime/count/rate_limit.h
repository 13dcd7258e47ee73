// A token bucket in one word: the time at which it will be full again. All zeros is a full one.
//
// Threads that race may lose a charge, which is harmless. It takes no lock and makes no system call.
#pragma once
#include "base/compiler.h"
#include <time.h>

typedef struct {
    uint64_t burst;       // tokens in a full bucket
    uint64_t interval_ms; // between new tokens
} HfRate;

HF_INLINE uint64_t hf_rate_now_ms(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

HF_INLINE bool hf_rate_has_token(const _Atomic uint64_t *full_at, HfRate rate) {
    return hf_load_relaxed(full_at) <= hf_rate_now_ms() + (rate.burst - 1) * rate.interval_ms;
}

// An empty bucket runs up no debt, so the next token is never more than one interval away.
HF_INLINE void hf_rate_take_token(_Atomic uint64_t *full_at, HfRate rate) {
    uint64_t now = hf_rate_now_ms(), before = hf_load_relaxed(full_at);
    uint64_t after = (before > now ? before : now) + rate.interval_ms;
    uint64_t empty = now + rate.burst * rate.interval_ms;
    hf_store_relaxed(full_at, after < empty ? after : empty);
}
