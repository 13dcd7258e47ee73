// @synchronized. An object's monitor is a word in its side record, and threads sleep on that word's low half.
#include "count/revoke.h"
#include "object/destroy.h"
#include <objc/objc-sync.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the futex is the half of the word that has the flags");

HF_INLINE HfThreadId owner_of(uint64_t monitor) { return monitor >> HF_MONITOR_OWNER_SHIFT; }

HF_INLINE bool try_enter(HfRecord *record, uint64_t *seen, uint64_t entered) {
    return atomic_compare_exchange_strong_explicit(&record->monitor, seen, entered, memory_order_acquire,
                                                   memory_order_relaxed);
}

// For a monitor that is held or biased to another thread, and for a thread that has no id yet.
static HF_NOINLINE int enter_held(HfRecord *record) {
    uint64_t entered = hf_thread_id() << HF_MONITOR_OWNER_SHIFT;
    if (owner_of(hf_load_relaxed(&record->monitor)) == hf_thread_id()) {
        if (++record->monitor_depth == UINT32_MAX) hf_fatal("@synchronized is nested too deeply on one object");
        return OBJC_SYNC_SUCCESS;
    }
    hf_fork_notice_child();
    hf_record_settle_bias(record);
    for (unsigned round = 0;;) {
        uint64_t seen = hf_load_relaxed(&record->monitor);
        if (!seen || hf_thread_lost_in_fork(owner_of(seen))) {
            if (try_enter(record, &seen, entered)) break;
        } else if (hf_back_off(&round)) {
            continue;
        } else if (seen & HF_MONITOR_AWAITED || try_enter(record, &seen, seen | HF_MONITOR_AWAITED)) {
            hf_futex_wait(&record->monitor, (uint32_t)seen | HF_MONITOR_AWAITED);
            entered |= HF_MONITOR_AWAITED; // others may still be asleep
        }
    }
    record->monitor_depth = 0;
    return OBJC_SYNC_SUCCESS;
}

HF_INLINE int enter(HfRecord *record) {
    uint64_t seen = 0, entered = hf_own_thread_id << HF_MONITOR_OWNER_SHIFT;
    HfBias bias = hf_record_bias(record);
    if (hf_unlikely(!entered)) return enter_held(record);
    bool done = bias ? hf_store_if_biased(bias, &record->monitor, 0, entered) : try_enter(record, &seen, entered);
    return hf_likely(done) ? OBJC_SYNC_SUCCESS : enter_held(record);
}

static HF_NOINLINE int enter_slowly(id object) {
    if (!object) return OBJC_SYNC_SUCCESS;
    HfRecord *record = hf_is_plain(object) ? hf_record_attach(object) : hf_record_borrow(object);
    enter(record);
    hf_announce_acquire(&record->monitor);
    return OBJC_SYNC_SUCCESS;
}

HF_HOT int objc_sync_enter(id object) {
    HfRecord *record = hf_record_at_hand(object);
    return hf_likely(record) ? enter(record) : enter_slowly(object);
}

static HF_NOINLINE int finish_leaving(HfRecord *record, uint64_t before) {
    // The flag stays set after the last sleeper has entered. If one is really left, the memory must outlast it.
    bool woke = before & HF_MONITOR_AWAITED && hf_futex_wake(&record->monitor, 1);
    if (before & HF_MONITOR_ORPHANED && !woke) hf_free_destructed(hf_record_object(record));
    return OBJC_SYNC_SUCCESS;
}

HF_INLINE int leave(HfRecord *record) {
    uint64_t monitor = record ? hf_load_relaxed(&record->monitor) : 0;
    if (hf_unlikely(!monitor || owner_of(monitor) != hf_own_thread_id)) return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    if (record->monitor_depth) {
        record->monitor_depth--;
        return OBJC_SYNC_SUCCESS;
    }
    // The store is for a monitor without flags.
    HfBias bias = hf_record_bias(record);
    if (bias && hf_store_if_biased(bias, &record->monitor, hf_own_thread_id << HF_MONITOR_OWNER_SHIFT, 0))
        return OBJC_SYNC_SUCCESS;
    monitor = atomic_exchange_explicit(&record->monitor, 0, memory_order_acq_rel);
    return hf_unlikely(monitor & (HF_MONITOR_AWAITED | HF_MONITOR_ORPHANED)) ? finish_leaving(record, monitor)
                                                                             : OBJC_SYNC_SUCCESS;
}

static HF_NOINLINE int leave_slowly(id object) {
    if (!object) return OBJC_SYNC_SUCCESS;
    // Decided first, because leaving may free the object.
    bool borrowed = hf_record_is_borrowed(object);
    HfRecord *record = borrowed ? hf_record_find_borrowed(object) : hf_record_find_slowly(object);
    if (record) hf_announce_release(&record->monitor);
    int result = leave(record);
    if (borrowed && result == OBJC_SYNC_SUCCESS) hf_record_return(object);
    return result;
}

HF_HOT int objc_sync_exit(id object) {
    HfRecord *record = hf_record_at_hand(object);
    return hf_likely(record) ? leave(record) : leave_slowly(object);
}
