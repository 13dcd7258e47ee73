#include "object/destroy.h"
#include "count/count.h"
#include "model/traits.h"
#include "object/association.h"
#include "object/hazard.h"
#include "object/weak.h"
#include <objc/objc-arc.h>
#include <stdlib.h>

// The chain keeps the names that people know from Apple's runtime. Debuggers stop at an inlined function too.
#define INLINED_HERE inline __attribute__((always_inline))

INLINED_HERE void hf_destruct_ivars(id object, Class cls) {
    Class isa = hf_isa(object);
    for (; cls && hf_class_is(cls, HF_HAS_DESTRUCTORS); cls = hf_superclass(cls)) {
        Method destructor = hf_load_acquire(&cls->info->destructor);
        if (destructor) ((void (*)(id, SEL))(HfFunction)hf_method_imp(destructor))(object, destructor->selector);
    }
    // Under ARC, a root class that declares its isa as `id` has just cleared it like any other strong ivar.
    if (hf_unlikely(!hf_isa(object))) hf_set_isa(object, isa);
}

// True if no other thread can still be looking at the object through its record.
HF_INLINE bool is_idle(const HfRecord *record) {
    return !(hf_load_relaxed(&record->state) & HF_STATE_CUSTOM) && !hf_load_acquire(&record->monitor);
}

// The program will free this memory itself, so there is nobody to hand that to.
static void forget_headerless(id object, HfRecord *record) {
    hf_weak_clear(record);
    {
        HF_HOLD(hf_record_lock(record));
        hf_hazards_wait(held_lock, record);
    }
    hf_headerless_forget(object);
}

static HF_NOINLINE void clear_record(id object, HfRecord *record) {
    if (hf_unlikely(hf_has_associations(record))) hf_associations_destroy(record);
    if (hf_unlikely(!hf_has_header(object)))
        forget_headerless(object, record);
    else if (hf_likely(is_idle(record)))
        hf_record_detach(object, record);
    else
        hf_weak_clear(record);
}

INLINED_HERE void objc_clear_deallocating(id object) {
    HfRecord *record = hf_in_memory(object) ? hf_record_find(object) : NULL;
    if (!record) return;
    clear_record(object, record);
    hf_report(HF_EVENT_WEAK_CLEAR, object, NULL, 0);
}

INLINED_HERE void *objc_destructInstance(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return object;
    Class cls = hf_isa(object);
    if (hf_class_traits(cls) & HF_HAS_DESTRUCTORS) hf_destruct_ivars(object, cls);
    objc_clear_deallocating(object);
    return object;
}

BOOL objc_delete_weak_refs(id object) {
    if (hf_is_uncounted(object)) return YES;
    // Only a class that counts by itself can know better than the header.
    if (!(hf_class_traits(hf_isa(object)) & HF_CUSTOM_COUNT) && hf_has_header(object) && !hf_header_count(object).dying)
        return NO;
    HfRecord *record = hf_record_find(object);
    if (!record) return YES;
    // Of an object that it neither allocated nor constructed, the runtime may never hear again.
    if (hf_has_header(object) || hf_object_is(object, HF_HEADERLESS_INSTANCES))
        hf_weak_clear(record);
    else
        objc_clear_deallocating(object);
    return YES;
}

// If the monitor is held, hf_weak_clear has settled the record's bias by now.
static bool defer_free(HfRecord *record) {
    HF_HOLD(hf_record_lock(record));
    if (hf_hazard_defer(held_lock, record)) return true;
    uint64_t monitor = hf_load_acquire(&record->monitor);
    while (monitor && !atomic_compare_exchange_weak_explicit(&record->monitor, &monitor, monitor | HF_MONITOR_ORPHANED,
                                                             memory_order_acq_rel, memory_order_acquire)) {
    }
    return monitor;
}

void hf_free_destructed(id object) {
    HfRecord *record = hf_record_in_header(object);
    if (record) {
        hf_announce_release(object);
        if (defer_free(record)) return;
        hf_announce_acquire(object);
        hf_record_detach(object, record);
    }
    HfHeader header = hf_load_relaxed(hf_header(object));
    if (hf_observer && hf_observer->keep(object, header / HF_HEADER_ONE)) return;
    hf_heap_free(object, header & HF_HEADER_SIZE_CLASS);
}

static HF_NOINLINE id free_slowly(id object) {
    hf_receiving_class(object, hf_dealloc_selector);
    if (hf_heap_owns(object))
        hf_free_destructed(object);
    else if (!hf_is_uncounted(object))
        free(object); // as Apple's runtime does, for an instance that was constructed in a malloc block
    return nil;
}

// Only for an object that is plain, and has nothing to destruct or has been destructed.
HF_INLINE bool try_free(id object) {
    HfHeader header = hf_load_relaxed(hf_header(object));
    if (hf_unlikely(header & HF_HEADER_RECORD)) return false;
    hf_heap_free(object, header & HF_HEADER_SIZE_CLASS);
    return true;
}

static HF_NOINLINE id destruct_and_free(id object) {
    objc_destructInstance(object);
    return hf_object_is(object, HF_FAST_COUNT) && try_free(object) ? nil : free_slowly(object);
}

HF_HOT INLINED_HERE id object_dispose(id object) {
    if (hf_unlikely(!hf_in_memory(object))) return nil;
    uint32_t flags = hf_load_relaxed(&hf_isa(object)->flags);
    bool needs_only_freeing = (flags & (HF_FAST_COUNT | HF_HAS_DESTRUCTORS)) == HF_FAST_COUNT;
    if (needs_only_freeing && try_free(object)) return nil;
    return destruct_and_free(object);
}

void _objc_rootDealloc(id object) { object_dispose(object); }
