#include "count/count.h"
#include "base/force.h"
#include "base/observer.h"
#include "count/revoke.h"
#include "model/traits.h"
#include <objc/objc-arc.h>

// The record's bias must be settled.
static void saturate(HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    while (!atomic_compare_exchange_weak_explicit(&record->state, &state,
                                                  (state & ~HF_STATE_COUNT) | HF_COUNT_SATURATED * HF_STATE_ONE,
                                                  memory_order_relaxed, memory_order_relaxed)) {
    }
}

static void retain_record(HfRecord *record) {
    if (!hf_record_increment(record)) saturate(record);
}

id hf_retain_unusual(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    // A count that threads fight over is better off in a record too, away from the cache line that they all read.
    if (!(header & HF_HEADER_RECORD) && (header & HF_HEADER_FULL || !(header & HF_HEADER_BIASED))) {
        // The top half of the count is room to go on in, for as long as getting a record would mean waiting.
        hf_record_try_attach(object);
        header = hf_load_acquire(hf_header(object));
    }
    while (!(header & HF_HEADER_RECORD) && (header & HF_HEADER_COUNT) != HF_HEADER_COUNT) {
        // One atomic operation both settles the bias and counts.
        HfHeader incremented = hf_header_settled(object, header) + HF_HEADER_ONE;
        if (atomic_compare_exchange_weak(hf_header(object), &header, incremented)) return object;
    }
    if (!(header & HF_HEADER_RECORD)) hf_record_attach(object);
    retain_record(hf_header_record(hf_object_settle_bias(object)));
    return object;
}

// While an object is dying, its count is what -dealloc has added, and reaching zero again means nothing.
static void release_dying_or_saturated(id object, bool has_header) {
    for (bool done = false; !done;) {
        HfRecord *record = has_header ? hf_record_in_header(object) : hf_record_find_slowly(object);
        _Atomic uint64_t *word = record ? &record->state : hf_header(object);
        uint64_t one = record ? HF_STATE_ONE : HF_HEADER_ONE, seen = hf_load_relaxed(word);
        if (!record && seen & HF_HEADER_RECORD) continue;
        size_t count = (seen & (record ? HF_STATE_COUNT : HF_HEADER_COUNT)) / one;
        if (record && (count >= HF_COUNT_LIMIT || !(seen & HF_STATE_DYING))) {
            saturate(record);
            return;
        }
        if (!count) {
            hf_warn("%s %p was released while it was being deallocated, and nothing had retained it; `holdfast check` "
                    "shows its retains and releases",
                    object_getClassName(object), (void *)object);
            return;
        }
        done =
            atomic_compare_exchange_weak_explicit(word, &seen, seen - one, memory_order_acq_rel, memory_order_relaxed);
    }
}

bool hf_release_unusual(id object) {
    // A __block variable has a header but is no object, which is why the heap is asked.
    bool has_header = hf_heap_owns(object);
    if (has_header) {
        HfHeader header = hf_object_settle_bias(object);
        HfDecrement outcome = HF_NOT_RELEASED;
        if (header & HF_HEADER_RECORD)
            outcome = hf_header_note_death(object, hf_record_decrement(hf_header_record(header)));
        else if (!(header & HF_HEADER_DYING))
            outcome = hf_header_decrement_atomically(object);
        if (outcome != HF_NOT_RELEASED) return outcome == HF_LAST_RELEASE;
    }
    release_dying_or_saturated(object, has_header);
    return false;
}

void hf_release_plain_slowly(id object) {
    if (hf_release_unusual(object)) hf_send_nested(object, hf_dealloc_selector);
}

static bool is_alive(HfState state, HfState generation) {
    return !((state ^ generation) & HF_STATE_GENERATION) && !(state & HF_STATE_DYING) && state & HF_STATE_COUNT;
}

bool hf_record_try_retain(HfRecord *record, HfState generation) {
    if (!is_alive(hf_load_acquire(&record->state), generation)) return false;
    bool cost_revocation = hf_stale_record_settle_bias(record);
    for (unsigned round = 0;; hf_back_off(&round)) {
        HfState state = hf_load_acquire(&record->state);
        if (!is_alive(state, generation)) return false;
        if (state & HF_STATE_SATURATED ||
            atomic_compare_exchange_strong_explicit(&record->state, &state, state + HF_STATE_ONE, memory_order_acquire,
                                                    memory_order_relaxed))
            break;
    }
    if (cost_revocation) hf_bias_charge_class(hf_isa(hf_record_object(record)));
    return true;
}

static HfCount record_count(const HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    return (HfCount){(state & HF_STATE_COUNT) / HF_STATE_ONE, state & HF_STATE_DYING};
}

HfCount hf_header_count(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    if (header & HF_HEADER_RECORD) return record_count(hf_header_record(header));
    return (HfCount){header / HF_HEADER_ONE + !(header & HF_HEADER_DYING), header & HF_HEADER_DYING};
}

static HfCount count_of(id object) {
    if (hf_has_header(object)) return hf_header_count(object);
    const HfRecord *record = hf_record_find_slowly(object);
    return record ? record_count(record) : (HfCount){.references = 1};
}

// The rest of an entry point, for the objects that are not plain.

static bool is_counted(id object, SEL operation) {
    if (hf_is_uncounted(object)) return false;
    return !(hf_class_traits(hf_receiving_class(object, operation)) & HF_IMMORTAL);
}

static HF_NOINLINE id root_retain_slowly(id object) {
    if (!is_counted(object, HF_SELECTOR("retain"))) return object;
    if (hf_has_header(object))
        hf_header_retain(object);
    else
        retain_record(hf_record_ensure(object));
    if (hf_forced(HF_FORCE_SATURATION) && count_of(object).references > hf_forced(HF_FORCE_SATURATION))
        saturate(hf_record_ensure(object));
    if (hf_observer) hf_report(HF_EVENT_RETAIN, object, NULL, count_of(object).references);
    return object;
}

static bool announce_death(id object) {
    hf_announce_acquire(object);
    hf_report(HF_EVENT_DEALLOC, object, NULL, 0);
    return true;
}

static HF_NOINLINE bool root_release_slowly(id object) {
    if (!is_counted(object, HF_SELECTOR("release"))) return false;
    if (hf_observer) {
        size_t references = count_of(object).references;
        hf_report(references ? HF_EVENT_RELEASE : HF_EVENT_OVER_RELEASE, object, NULL, references ? references - 1 : 0);
    }
    hf_announce_release(object);
    HfDecrement outcome =
        hf_has_header(object) ? hf_header_decrement(object) : hf_record_decrement(hf_record_ensure(object));
    return hf_was_last(object, outcome) && announce_death(object);
}

id (*hf_default_dealloc)(id object);

static void deallocate(id object) {
    if (hf_find_method(hf_isa(object), hf_dealloc_selector))
        hf_send_nested(object, hf_dealloc_selector);
    else
        hf_default_dealloc(object);
}

void hf_record_release_quietly(HfRecord *record) {
    id object = hf_record_object(record);
    hf_announce_release(object);
    hf_record_settle_bias(record);
    HfDecrement outcome = hf_record_decrement(record);
    if (outcome == HF_LAST_RELEASE && hf_has_header(object)) hf_header_note_death(object, outcome);
    if (hf_was_last(object, outcome) && announce_death(object)) deallocate(object);
}

bool hf_class_object_counts_by_itself(id object) {
    if (!hf_in_memory(object) || !hf_object_is(object, HF_META)) return false;
    Class cls = (Class)object;
    bool is_usable_class = (hf_class_flags(cls) & (HF_META | HF_LINKED | HF_UNDER_CONSTRUCTION)) == HF_LINKED;
    return is_usable_class && hf_class_traits(cls) & HF_CUSTOM_CLASS_COUNT;
}

static bool counts_by_itself(id object) {
    if (hf_is_uncounted(object)) return hf_class_object_counts_by_itself(object);
    return (hf_class_traits(hf_isa(object)) & (HF_CUSTOM_COUNT | HF_IMMORTAL)) == HF_CUSTOM_COUNT;
}

id hf_retain_slowly(id object) {
    return counts_by_itself(object) ? HF_SEND(id, object, "retain") : root_retain_slowly(object);
}

void hf_release_slowly(id object) {
    if (hf_in_memory(object) && hf_object_is(object, HF_IMMORTAL)) return; // literals and booleans, which are common
    if (counts_by_itself(object))
        hf_send_nested(object, HF_MESSAGE("release"));
    else if (root_release_slowly(object))
        deallocate(object);
}

// The entry points.

HF_HOT id objc_retain(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return object;
    uint32_t flags = hf_load_relaxed(&hf_isa(object)->flags);
    if (hf_likely(flags & HF_FAST_COUNT)) return hf_header_retain(object);
    if (flags & HF_IMMORTAL) return hf_retain_immortal(object, __builtin_return_address(0));
    return hf_retain_slowly(object);
}

HF_HOT void objc_release(id object) { hf_release(object); }

// libobjc2 returns the value, though clang expects nothing. Only the cases that call out pay for keeping it.

static HF_NOINLINE id deallocate_and_return(id old, id value) {
    hf_send_nested(old, hf_dealloc_selector);
    return value;
}

static HF_NOINLINE id release_and_return(id old, id value) {
    hf_release(old);
    return value;
}

static HF_NOINLINE id store_slowly(id *variable, id value, id (*retain)(id)) {
    value = retain(value);
    id old = *variable;
    *variable = value;
    return release_and_return(old, value);
}

HF_HOT id objc_storeStrong(id *variable, id value) {
    id old = *variable;
    if (old == value) return value;
    if (value) {
        if (hf_unlikely(!hf_is_plain(value))) return store_slowly(variable, value, hf_retain_slowly);
        if (hf_unlikely(!hf_header_increment(value))) return store_slowly(variable, value, hf_retain_unusual);
    }
    *variable = value;
    if (hf_unlikely(!old)) return value;
    HfDecrement outcome = hf_is_plain(old) ? hf_header_decrement(old) : HF_NOT_RELEASED;
    if (hf_likely(outcome == HF_STILL_OWNED)) return value;
    return outcome == HF_LAST_RELEASE ? deallocate_and_return(old, value) : release_and_return(old, value);
}

HF_HOT id _objc_rootRetain(id object) {
    return hf_is_plain(object) ? hf_header_retain(object) : root_retain_slowly(object);
}

HF_HOT bool _objc_rootReleaseWasZero(id object) {
    return hf_is_plain(object) ? hf_header_release(object) : root_release_slowly(object);
}

HF_HOT void _objc_rootRelease(id object) {
    if (hf_is_plain(object))
        hf_release(object);
    else if (root_release_slowly(object))
        deallocate(object);
}

bool _objc_rootTryRetain(id object) {
    if (!is_counted(object, HF_SELECTOR("retainWeakReference"))) return true;
    HfRecord *record = hf_record_ensure(object);
    return hf_record_try_retain(record, hf_load_relaxed(&record->state));
}

bool _objc_rootIsDeallocating(id object) { return !hf_is_uncounted(object) && count_of(object).dying; }

uintptr_t _objc_rootRetainCount(id object) {
    if (!object) return 0;
    if (!is_counted(object, HF_SELECTOR("retainCount"))) return UINTPTR_MAX;
    HfCount count = count_of(object);
    if (count.dying) return 0;
    return count.references >= HF_COUNT_LIMIT ? UINTPTR_MAX : count.references;
}

id objc_retain_fast_np(id object) __attribute__((alias("_objc_rootRetain")));
void objc_release_fast_np(id object) __attribute__((alias("_objc_rootRelease")));
size_t object_getRetainCount_np(id object) __attribute__((alias("_objc_rootRetainCount")));
BOOL objc_release_fast_no_destroy_np(id object) { return _objc_rootReleaseWasZero(object); }
