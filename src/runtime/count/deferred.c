// Optimised code puts off a retain for as long as nothing can release the object, and keeps the object in an array on
// its stack meanwhile. It calls one of these before anything that could.
#include "count/count.h"

// Retains and clears each element whose bit is in `mask`. Some of them may be nil.
HF_EXPORT void __holdfast_retain_deferred(id *deferred, uint32_t mask);

// The same, and then releases `object`.
HF_EXPORT void __holdfast_retain_deferred_and_release(id object, id *deferred, uint32_t mask);

HF_INLINE void retain_each(id *deferred, uint32_t mask) {
    for (; mask; mask &= mask - 1) {
        id *element = &deferred[__builtin_ctz(mask)];
        id object = *element;
        *element = nil;
        hf_retain(object);
    }
}

HF_HOT void __holdfast_retain_deferred(id *deferred, uint32_t mask) { retain_each(deferred, mask); }

HF_HOT void __holdfast_retain_deferred_and_release(id object, id *deferred, uint32_t mask) {
    retain_each(deferred, mask);
    hf_release(object);
}
