// The counting that optimised code calls for.
#include "count/count.h"
#include "count/single_thread.h"

#ifndef __GLIBC__
HF_EXPORT char __libc_single_threaded;
#endif

// Makes retains that the code had put off. Any of the objects may be nil.
HF_EXPORT void __holdfast_retain_four(id first, id second, id third, id fourth);

// For a plain object, after hf_single_thread_decrement has failed. Releases it only if that can end no object's life,
// here or on another thread.
HF_EXPORT bool __holdfast_try_release(id object);

void __holdfast_retain_four(id first, id second, id third, id fourth) {
    hf_retain(first);
    hf_retain(second);
    hf_retain(third);
    hf_retain(fourth);
}

HF_HOT bool __holdfast_try_release(id object) {
    HfRecord *record = hf_is_single_threaded() ? hf_record_in_header(object) : NULL;
    if (!record) return false;
    HfBias bias = hf_record_bias(record);
    HfState state = hf_load_relaxed(&record->state);
    if (!bias || state & (HF_STATE_DYING | HF_STATE_SATURATED) || (state & HF_STATE_COUNT) == HF_STATE_ONE)
        return false;
    return hf_store_if_biased(bias, &record->state, state, state - HF_STATE_ONE);
}
