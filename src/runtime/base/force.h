// Checked builds let tests bring on rare events. Each is an environment variable that holds a number.
#pragma once
#include "base/compiler.h"

typedef enum {
    HF_FORCE_GENERATIONS,  // HOLDFAST_FORCE_GENERATIONS=N: a side record runs out of generations after N lives
    HF_FORCE_SATURATION,   // HOLDFAST_FORCE_SATURATION=N: a count that passes N jumps to the limit
    HF_FORCE_CACHE_GROWTH, // HOLDFAST_FORCE_CACHE_GROWTH=N: every Nth cache fill replaces the cache's table
    HF_FORCE_FAILURE,      // HOLDFAST_FORCE_FAILURE=N: the runtime's Nth allocation fails
    HF_FORCE_FAST_PATHS,   // HOLDFAST_FORCE_FAST_PATHS=1: the fast paths and slabs stay on under a sanitizer
    HF_FORCE_BIAS,         // HOLDFAST_FORCE_BIAS=1: new objects get a bias however many revocations that has cost
    HF_FORCE_EPOCHS,       // HOLDFAST_FORCE_EPOCHS=N: a holder of biases runs out of epochs after N
    HF_FORCE_COUNT
} HfForce;

HF_HIDDEN extern size_t hf_forced_values[HF_FORCE_COUNT];

void hf_force_read_environment(void);

// 0 when the event is not forced, and always in a normal build.
HF_INLINE size_t hf_forced(HfForce event) { return HF_CHECKED ? hf_forced_values[event] : 0; }
