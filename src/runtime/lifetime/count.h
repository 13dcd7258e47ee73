// Reference counts. The common case of each operation is inline, so that an entry point calls nothing.
//
// Ordering: a decrement is a release, and whoever takes the count to zero also acquires, so -dealloc sees all that the
// other owners wrote. An increment orders nothing, since its thread already has a reference. Reads of a header acquire,
// because they may find a record that another thread has just made.
#pragma once
#include "dispatch/lookup.h"
#include "lifetime/side.h"
#include "lifetime/stack.h"

HF_HIDDEN extern SEL hf_dealloc_selector;

HF_COLD void hf_count_pin(id object);
HF_NOINLINE void hf_header_release_rarely(id object);
HF_NOINLINE void hf_record_release_rarely(HfRecord *record, HfState before);

HF_INLINE void hf_record_retain(HfRecord *record) {
    if (hf_unlikely(atomic_fetch_add_explicit(&record->state, HF_STATE_ONE, memory_order_relaxed) & HF_STATE_SATURATED))
        hf_count_pin(hf_record_object(record));
}

// Returns true for the last release, with the object marked as dying.
HF_INLINE bool hf_record_release(HfRecord *record) {
    HfState before = atomic_fetch_sub_explicit(&record->state, HF_STATE_ONE, memory_order_acq_rel);
    if (hf_unlikely(before & (HF_STATE_DYING | HF_STATE_SATURATED))) {
        hf_record_release_rarely(record, before);
        return false;
    }
    if ((before & HF_STATE_COUNT) != HF_STATE_ONE) return false;
    // Weak loads leave a count of zero alone, so nothing else writes the state now.
    hf_store_relaxed(&record->state, before - HF_STATE_ONE + HF_STATE_DYING);
    return true;
}

// These two are for anything that has a header.
HF_INLINE void hf_header_retain(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    if (hf_likely(!(header & HF_HEADER_RECORD))) {
        header = atomic_fetch_add_explicit(hf_header(object), HF_HEADER_ONE, memory_order_acquire);
        if (hf_likely(!(header & HF_HEADER_RECORD))) {
            if (hf_unlikely(header & HF_HEADER_SATURATED)) hf_count_pin(object);
            return;
        }
    }
    hf_record_retain(hf_header_record(header));
}

HF_INLINE bool hf_header_release(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    // A sole owner needs no atomic operation: without a record there is no weak reference to make a new owner from.
    if (header > HF_HEADER_SIZE_CLASS) {
        if (header & HF_HEADER_RECORD) return hf_record_release(hf_header_record(header));
        if (hf_unlikely(header & (HF_HEADER_DYING | HF_HEADER_SATURATED))) {
            hf_header_release_rarely(object);
            return false;
        }
        header = atomic_fetch_sub_explicit(hf_header(object), HF_HEADER_ONE, memory_order_acq_rel);
        if (hf_unlikely(header & HF_HEADER_RECORD)) return hf_record_release(hf_header_record(header));
        if (hf_likely(header > HF_HEADER_SIZE_CLASS)) return false;
    }
    hf_store_relaxed(hf_header(object), header | HF_HEADER_DYING);
    return true;
}

// For the messages that can start a chain of deallocations.
HF_INLINE void hf_send_nested(id object, SEL selector) {
    if (hf_in_stack_window())
        hf_send(object, selector);
    else
        hf_send_outside_window(object, selector);
}

// Classes and literals.
HF_INLINE bool hf_is_uncounted(id object) {
    return !hf_in_memory(object) || hf_object_is(object, HF_META | HF_IMMORTAL);
}

id hf_retain_slowly(id object);
void hf_release_slowly(id object);

// objc_retain and objc_release. Either may run user code.
HF_INLINE id hf_retain(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return object;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT))) return hf_retain_slowly(object);
    hf_header_retain(object);
    return object;
}

HF_INLINE void hf_release(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return;
    if (hf_unlikely(!hf_object_is(object, HF_FAST_COUNT)))
        hf_release_slowly(object);
    else if (hf_header_release(object))
        hf_send_nested(object, hf_dealloc_selector);
}

// Adds a reference unless the count has reached zero. `generation` is the one that the record must still have.
bool hf_record_try_retain(HfRecord *record, HfState generation);

// Drops a reference that the runtime took for itself, which no observer has heard of.
void hf_record_release_quietly(HfRecord *record);

// What the count of something with a header holds: its owners, or once it is dying, what -dealloc has added.
typedef struct {
    size_t references;
    bool dying;
} HfCount;

HfCount hf_header_count(id object);
