// Strong references that one thread may read while another replaces them: atomic properties and associations.
//
// The reader retains under a stripe lock, and the writer swaps under it. Both calls here give the lock up, because a
// -retain or a release can run user code.
#pragma once
#include "count/count.h"
#include "object/hazard.h"

id hf_unlock_and_retain_slowly(HfLock *lock, id value);

HF_INLINE id hf_unlock_and_retain(HfLock *lock, id value) {
    if (hf_in_memory(value)) {
        if (hf_unlikely(!hf_object_is(value, HF_FAST_COUNT))) return hf_unlock_and_retain_slowly(lock, value);
        hf_header_retain(value);
    }
    hf_unlock(lock);
    return value;
}

HF_INLINE void hf_unlock_and_release(HfLock *lock, id old) {
    bool deferred = hf_unlikely(lock->guarded) && hf_hazard_defer(lock, old);
    hf_unlock(lock);
    if (!deferred) hf_release(old);
}
