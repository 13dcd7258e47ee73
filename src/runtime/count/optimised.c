// The counting that optimised code calls for.
#include "base/observer.h"
#include "count/count.h"

#ifndef __GLIBC__
HF_EXPORT char __libc_single_threaded;
#endif

// Makes retains that the code had put off. Any of the objects may be nil.
HF_EXPORT void __holdfast_retain_four(id first, id second, id third, id fourth);

HF_EXPORT void __holdfast_retain_for_callers(HfDeferredRetains *list);

// For an object that compiled code cannot count by itself. Releases it only if that can end no object's life, here or
// on another thread.
HF_EXPORT bool __holdfast_try_release(id object);

void __holdfast_retain_four(id first, id second, id third, id fourth) {
    hf_retain(first);
    hf_retain(second);
    hf_retain(third);
    hf_retain(fourth);
}

void __holdfast_retain_for_callers(HfDeferredRetains *list) {
    for (; list && list->count; list = list->callers) {
        for (uint64_t index = 0; index < list->count; index++) hf_retain(list->objects[index]);
        list->count = 0;
    }
}

HF_INLINE bool has_other_owners(HfState state) {
    return !(state & (HF_STATE_DYING | HF_STATE_SATURATED)) && (state & HF_STATE_COUNT) > HF_STATE_ONE;
}

HF_HOT bool __holdfast_try_release(id object) {
    if (hf_is_tagged(object)) return true;
    if (!hf_object_is(object, HF_FAST_COUNT)) return hf_object_is(object, HF_IMMORTAL) && !hf_observer;
    HfRecord *record = hf_counts_plainly() ? hf_record_in_header(object) : NULL;
    if (!record || !has_other_owners(hf_load_relaxed(&record->state))) return false;
    // A signal handler may have released it since.
    if (hf_likely(has_other_owners(hf_plain_fetch_add(&record->state, -HF_STATE_ONE)))) return true;
    hf_plain_fetch_add(&record->state, HF_STATE_ONE);
    return false;
}
