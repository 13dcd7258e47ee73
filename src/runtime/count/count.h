// Reference counts. The common case of each operation is inline, so that an entry point calls nothing.
//
// Ordering: a decrement is a release, and whoever takes the count to zero also acquires, so -dealloc sees all that the
// other owners wrote. An increment orders nothing, since its thread already has a reference. Reads of a header acquire,
// because they may find a record that another thread has just made.
#pragma once
#include "count/immortal.h"
#include "count/side.h"
#include "count/stack.h"
#include "dispatch/lookup.h"

// Here and below, `object` is anything that has a header. The functions that take a record use atomic operations, and
// so need its bias settled, unless their names say that they are for a biased one.

// While this holds, a bias need not be looked at either.
HF_INLINE bool hf_counts_plainly(void) { return HF_HAS_PLAIN_ADDITION && !HF_INSTRUMENTED && hf_is_single_threaded(); }

// The increments return false if they have left the job to hf_retain_unusual.
HF_INLINE bool hf_record_increment(HfRecord *record) {
    return !(atomic_fetch_add_explicit(&record->state, HF_STATE_ONE, memory_order_relaxed) & HF_STATE_SATURATED);
}

HF_INLINE bool hf_biased_record_increment(HfRecord *record) {
    HfBias bias = hf_record_bias(record);
    HfState state = hf_load_relaxed(&record->state);
    if (hf_unlikely(!bias || state & HF_STATE_SATURATED)) return false;
    return hf_store_if_biased(bias, &record->state, state, state + HF_STATE_ONE);
}

HF_INLINE bool hf_header_increment(id object) {
    if (hf_counts_plainly())
        return hf_single_thread_retain((uint64_t *)hf_header(object), (const void *)hf_record_chunks);
    HfHeader header = hf_load_acquire(hf_header(object));
    if (hf_likely(!(header & HF_HEADER_RECORD))) {
        if (hf_unlikely(header & HF_HEADER_FULL)) return false;
        if (hf_likely(header & HF_HEADER_BIASED))
            return hf_store_if_biased(hf_header_bias(header), hf_header(object), header, header + HF_HEADER_ONE);
        return atomic_compare_exchange_strong_explicit(hf_header(object), &header, header + HF_HEADER_ONE,
                                                       memory_order_relaxed, memory_order_relaxed);
    }
    HfRecord *record = hf_header_record(header);
    return header & HF_HEADER_BIASED ? hf_biased_record_increment(record) : hf_record_increment(record);
}

// For a count that is full or fought over, and after a restartable sequence has failed. Returns the object, so that an
// entry point can end by jumping here and needs no stack frame.
HF_NOINLINE id hf_retain_unusual(id object);

HF_INLINE id hf_header_retain(id object) {
    return hf_likely(hf_header_increment(object)) ? object : hf_retain_unusual(object);
}

typedef enum {
    HF_STILL_OWNED,
    HF_LAST_RELEASE, // the object is now marked as dying
    HF_NOT_RELEASED, // it is dying or saturated, or a restartable sequence failed; left to hf_release_unusual
} HfDecrement;

HF_INLINE HfDecrement hf_record_decrement(HfRecord *record) {
    HfState before = atomic_fetch_sub_explicit(&record->state, HF_STATE_ONE, memory_order_acq_rel);
    if (hf_unlikely(before & (HF_STATE_DYING | HF_STATE_SATURATED))) {
        atomic_fetch_add_explicit(&record->state, HF_STATE_ONE, memory_order_relaxed);
        return HF_NOT_RELEASED;
    }
    if (hf_likely((before & HF_STATE_COUNT) != HF_STATE_ONE)) return HF_STILL_OWNED;
    // Weak loads leave a count of zero alone, so nothing else writes the state now.
    hf_store_release(&record->state, before - HF_STATE_ONE + HF_STATE_DYING);
    return HF_LAST_RELEASE;
}

HF_INLINE HfDecrement hf_biased_record_decrement(HfRecord *record) {
    HfBias bias = hf_record_bias(record);
    HfState state = hf_load_relaxed(&record->state);
    if (hf_unlikely(!bias || state & (HF_STATE_DYING | HF_STATE_SATURATED))) return HF_NOT_RELEASED;
    HfState decremented = state - HF_STATE_ONE;
    if (hf_likely(decremented & HF_STATE_COUNT))
        return hf_store_if_biased(bias, &record->state, state, decremented) ? HF_STILL_OWNED : HF_NOT_RELEASED;
    if (!hf_store_if_biased(bias, &record->state, state, decremented | HF_STATE_DYING)) return HF_NOT_RELEASED;
    return HF_LAST_RELEASE;
}

// Copies the outcome of a record's decrement to the header, where autorelease looks for it.
HF_INLINE HfDecrement hf_header_note_death(id object, HfDecrement outcome) {
    if (outcome == HF_LAST_RELEASE)
        hf_store_relaxed(hf_header(object), hf_load_relaxed(hf_header(object)) | HF_HEADER_DYING);
    return outcome;
}

// For an object without a record, whose one reference is the caller's. That needs neither an atomic operation nor the
// bias, since there is no weak reference to make a new owner from.
HF_INLINE HfDecrement hf_sole_owner_decrement(id object, HfHeader header) {
    hf_store_relaxed(hf_header(object), (header & HF_HEADER_SIZE_CLASS) | HF_HEADER_DYING);
    return HF_LAST_RELEASE;
}

// For an object that was last seen alive and without a record, and whose bias is settled.
HF_INLINE HfDecrement hf_header_decrement_atomically(id object) {
    HfHeader before = atomic_fetch_sub_explicit(hf_header(object), HF_HEADER_ONE, memory_order_acq_rel);
    if (hf_unlikely(before & HF_HEADER_RECORD))
        return hf_header_note_death(object, hf_record_decrement(hf_header_record(before)));
    return hf_likely(before & HF_HEADER_COUNT) ? HF_STILL_OWNED : hf_sole_owner_decrement(object, before);
}

HF_INLINE bool hf_plain_decrement(id object) {
    return hf_single_thread_release((uint64_t *)hf_header(object), (const void *)hf_record_chunks);
}

HF_INLINE HfDecrement hf_header_decrement(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    if (hf_likely(!(header & (HF_HEADER_RECORD | HF_HEADER_DYING)))) {
        if (header < HF_HEADER_ONE) return hf_sole_owner_decrement(object, header);
        if (hf_counts_plainly()) return hf_plain_decrement(object) ? HF_STILL_OWNED : HF_NOT_RELEASED;
        if (hf_unlikely(!(header & HF_HEADER_BIASED))) return hf_header_decrement_atomically(object);
        bool stored = hf_store_if_biased(hf_header_bias(header), hf_header(object), header, header - HF_HEADER_ONE);
        return stored ? HF_STILL_OWNED : HF_NOT_RELEASED;
    }
    if (hf_unlikely(header & HF_HEADER_DYING)) return HF_NOT_RELEASED;
    if (hf_counts_plainly() && hf_plain_decrement(object)) return HF_STILL_OWNED;
    HfRecord *record = hf_header_record(header);
    if (header & HF_HEADER_BIASED) return hf_header_note_death(object, hf_biased_record_decrement(record));
    return hf_header_note_death(object, hf_record_decrement(record));
}

// These three return true if the release was the last.
HF_NOINLINE bool hf_release_unusual(id object);

HF_INLINE bool hf_was_last(id object, HfDecrement outcome) {
    return hf_unlikely(outcome == HF_NOT_RELEASED) ? hf_release_unusual(object) : outcome == HF_LAST_RELEASE;
}

HF_INLINE bool hf_header_release(id object) { return hf_was_last(object, hf_header_decrement(object)); }

// Classes and literals.
HF_INLINE bool hf_is_uncounted(id object) {
    return !hf_in_memory(object) || hf_object_is(object, HF_META | HF_IMMORTAL);
}

// True for a class, as an object, that overrides +retain, +release or +autorelease.
bool hf_class_object_counts_by_itself(id object);

// Stands in for -dealloc, which a minimal root class may lack. Set at start-up.
HF_HIDDEN extern id (*hf_default_dealloc)(id object);

id hf_retain_slowly(id object);
void hf_release_slowly(id object);

// objc_retain and objc_release. Either may run user code.
HF_INLINE id hf_retain(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT))) return hf_retain_slowly(object);
    return hf_header_retain(object);
}

// For a value that the runtime stores, where a block on the stack would not outlive its frame.
HF_INLINE id hf_retain_to_store(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return object;
    if (hf_likely(hf_object_is(object, HF_FAST_COUNT))) return hf_header_retain(object);
    if (hf_object_is(object, HF_IMMORTAL)) return hf_retain_immortal(object, NULL);
    return hf_retain_slowly(object);
}

HF_NOINLINE void hf_release_plain_slowly(id object);

HF_INLINE void hf_release(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT))) {
        hf_release_slowly(object);
        return;
    }
    HfDecrement outcome = hf_header_decrement(object);
    if (outcome == HF_LAST_RELEASE) hf_send_nested(object, hf_dealloc_selector);
    if (hf_unlikely(outcome == HF_NOT_RELEASED)) hf_release_plain_slowly(object);
}

// Adds a reference unless the count has reached zero. `generation` is the one that the record must still have.
bool hf_record_try_retain(HfRecord *record, HfState generation);

// Drops a reference that hf_record_try_retain or a weak load took for the runtime, which no observer has heard of.
void hf_record_release_quietly(HfRecord *record);

// What the count of something with a header holds: its owners, or once it is dying, what -dealloc has added.
typedef struct {
    size_t references;
    bool dying;
} HfCount;

HfCount hf_header_count(id object);
