#include "lifetime/count.h"
#include "base/force.h"
#include "base/observer.h"
#include "model/traits.h"
#include <objc/objc-arc.h>

SEL hf_dealloc_selector;

static void pin_record(HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    while (!atomic_compare_exchange_weak_explicit(&record->state, &state,
                                                  (state & ~HF_STATE_COUNT) | HF_COUNT_PINNED * HF_STATE_ONE,
                                                  memory_order_relaxed, memory_order_relaxed)) {
    }
}

// A pinned object lives for ever, so the record costs nothing that matters. A __block variable has a header but no
// class, which is why the heap is asked.
void hf_count_pin(id object) {
    if (!hf_heap_owns(object))
        pin_record(hf_record_find_slowly(object));
    else
        pin_record(hf_record_in_header(object) ? hf_record_in_header(object) : hf_record_attach(object));
}

static void warn_of_over_release(id object) {
    hf_warn("%s %p was released while it was being deallocated, and nothing had retained it; `holdfast check` shows "
            "its retains and releases",
            object_getClassName(object), (void *)object);
}

void hf_record_release_rarely(HfRecord *record, HfState before) {
    if (before & HF_STATE_SATURATED) {
        pin_record(record);
    } else if (!(before & HF_STATE_COUNT)) {
        atomic_fetch_add_explicit(&record->state, HF_STATE_ONE, memory_order_relaxed);
        warn_of_over_release(hf_record_object(record));
    }
}

void hf_header_release_rarely(id object) {
    HfHeader header = hf_load_acquire(hf_header(object));
    do {
        if (header & HF_HEADER_RECORD) {
            hf_record_release(hf_header_record(header));
            return;
        }
        if (header & HF_HEADER_SATURATED) {
            hf_count_pin(object);
            return;
        }
        if (header < HF_HEADER_ONE) {
            warn_of_over_release(object);
            return;
        }
    } while (!atomic_compare_exchange_weak_explicit(hf_header(object), &header, header - HF_HEADER_ONE,
                                                    memory_order_acq_rel, memory_order_acquire));
}

bool hf_record_try_retain(HfRecord *record, HfState generation) {
    HfState state = hf_load_relaxed(&record->state);
    do {
        if ((state ^ generation) & HF_STATE_GENERATION || state & HF_STATE_DYING || !(state & HF_STATE_COUNT))
            return false;
        if (state & HF_STATE_SATURATED) return true;
    } while (!atomic_compare_exchange_weak_explicit(&record->state, &state, state + HF_STATE_ONE, memory_order_acquire,
                                                    memory_order_relaxed));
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
        hf_record_retain(hf_record_ensure(object));
    if (hf_forced(HF_FORCE_SATURATION) && count_of(object).references > hf_forced(HF_FORCE_SATURATION))
        hf_count_pin(object);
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
        if (!references) return false;
    }
    hf_announce_release(object);
    bool last = hf_has_header(object) ? hf_header_release(object) : hf_record_release(hf_record_ensure(object));
    return last && announce_death(object);
}

// A minimal root class may have no -dealloc.
static void deallocate(id object) {
    if (hf_find_method(hf_isa(object), hf_dealloc_selector))
        hf_send_nested(object, hf_dealloc_selector);
    else
        object_dispose(object);
}

void hf_record_release_quietly(HfRecord *record) {
    id object = hf_record_object(record);
    hf_announce_release(object);
    if (hf_record_release(record) && announce_death(object)) deallocate(object);
}

static bool counts_by_itself(id object) {
    return !hf_is_uncounted(object) &&
           (hf_class_traits(hf_isa(object)) & (HF_CUSTOM_COUNT | HF_IMMORTAL)) == HF_CUSTOM_COUNT;
}

id hf_retain_slowly(id object) {
    return counts_by_itself(object) ? HF_SEND(id, object, "retain") : root_retain_slowly(object);
}

void hf_release_slowly(id object) {
    if (counts_by_itself(object))
        hf_send_nested(object, HF_MESSAGE("release"));
    else if (root_release_slowly(object))
        deallocate(object);
}

// The entry points.

id objc_retain(id object) { return hf_retain(object); }
void objc_release(id object) { hf_release(object); }

id objc_storeStrong(id *variable, id value) {
    if (hf_unlikely(*variable == value)) return value;
    value = hf_retain(value);
    id old = *variable;
    *variable = value;
    hf_release(old);
    return value;
}

id _objc_rootRetain(id object) {
    if (hf_unlikely(!hf_in_memory(object) || !hf_object_is(object, HF_FAST_COUNT))) return root_retain_slowly(object);
    hf_header_retain(object);
    return object;
}

bool _objc_rootReleaseWasZero(id object) {
    return hf_is_plain(object) ? hf_header_release(object) : root_release_slowly(object);
}

void _objc_rootRelease(id object) {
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
    return count.dying ? 0 : count.references >= HF_COUNT_LIMIT ? UINTPTR_MAX : count.references;
}

id objc_retain_fast_np(id object) __attribute__((alias("_objc_rootRetain")));
void objc_release_fast_np(id object) __attribute__((alias("_objc_rootRelease")));
size_t object_getRetainCount_np(id object) __attribute__((alias("_objc_rootRetainCount")));
BOOL objc_release_fast_no_destroy_np(id object) { return _objc_rootReleaseWasZero(object); }
