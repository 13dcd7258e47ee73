#include "object/weak.h"
#include "base/observer.h"
#include "count/count.h"
#include "count/revoke.h"
#include "model/traits.h"
#include "object/destroy.h"
#include "object/hazard.h"
#include <objc/hooks.h>
#include <objc/objc-arc.h>

id (*_objc_weak_load)(id object);

// A store releases and a load acquires, so that an object can be published through a weak variable.
HF_INLINE uintptr_t read_variable(id *variable) { return (uintptr_t)__atomic_load_n(variable, __ATOMIC_ACQUIRE); }
HF_INLINE void write_variable(id *variable, uintptr_t word) { __atomic_store_n(variable, (id)word, __ATOMIC_RELEASE); }

HF_INLINE HfRecord *record_of(uintptr_t handle) { return hf_record_at(handle >> HF_HANDLE_INDEX_SHIFT); }

// Returns `value`, or nil if it is dying.
HF_INLINE id store_handle(id *variable, id value, const HfRecord *record) {
    HfState state = hf_load_relaxed(&record->state);
    if (hf_unlikely(state & (HF_STATE_DYING | HF_STATE_CLEARED))) {
        write_variable(variable, 0);
        return nil;
    }
    write_variable(variable, (state & HF_STATE_GENERATION) | (uintptr_t)record->index << HF_HANDLE_INDEX_SHIFT);
    return value;
}

// While observed, every object in memory gets a handle, so a plain pointer is one that something else wrote.
static void report_plain_pointer(id *variable) {
    uintptr_t word = read_variable(variable);
    if (!hf_is_weak_handle(word) && hf_in_memory((id)word)) hf_report(HF_EVENT_WEAK_FOREIGN, (id)word, variable, 0);
}

static bool responds(id object, SEL selector) { return hf_find_method(hf_isa(object), selector); }

static void set_flag(HfRecord *record, HfState flag) {
    hf_record_settle_bias(record);
    atomic_fetch_or_explicit(&record->state, flag, memory_order_release);
}

static id store_counted(id *variable, id value) {
    uint32_t traits = hf_class_traits(hf_receiving_class(value, HF_SELECTOR("allowsWeakReference")));
    if ((traits & HF_CUSTOM_WEAK) && responds(value, HF_MESSAGE("allowsWeakReference")) &&
        !HF_SEND(BOOL, value, "allowsWeakReference")) {
        write_variable(variable, 0);
        return nil;
    }
    HfRecord *record = hf_record_ensure(value);
    if (traits & (HF_CUSTOM_COUNT | HF_CUSTOM_WEAK) && !(hf_load_relaxed(&record->state) & HF_STATE_CUSTOM))
        set_flag(record, HF_STATE_CUSTOM);
    hf_announce_release(record);
    return store_handle(variable, value, record);
}

// A class that was made at run time can be disposed of.
static bool lasts_for_ever(id object) {
    return hf_object_is(object, HF_META) ? !hf_class_is((Class)object, HF_DYNAMIC) : hf_is_uncounted(object);
}

static HF_NOINLINE id store_slowly(id *variable, id value, bool initialized) {
    if (hf_observer && initialized) report_plain_pointer(variable);
    if (!hf_in_memory(value) || (lasts_for_ever(value) && !hf_observer))
        write_variable(variable, (uintptr_t)value);
    else
        value = store_counted(variable, value);
    hf_report(HF_EVENT_WEAK_STORE, value, variable, 0);
    return value;
}

static HF_NOINLINE id store_first_handle(id *variable, id value) {
    return store_handle(variable, value, hf_record_attach(value));
}

HF_INLINE id store(id *variable, id value, bool initialized) {
    if (hf_is_plain(value)) {
        HfRecord *record = hf_record_in_header(value);
        return hf_likely(record) ? store_handle(variable, value, record) : store_first_handle(variable, value);
    }
    if (hf_unlikely(value || hf_observer)) return store_slowly(variable, value, initialized);
    write_variable(variable, 0);
    return nil;
}

HF_HOT id objc_storeWeak(id *variable, id value) { return store(variable, value, true); }
HF_HOT id objc_initWeak(id *variable, id value) { return store(variable, value, false); }
id objc_storeWeakOrNil(id *variable, id value) __attribute__((alias("objc_storeWeak")));
id objc_initWeakOrNil(id *variable, id value) __attribute__((alias("objc_initWeak")));

static HF_COLD void report_copy(id *to, id *from) {
    report_plain_pointer(from);
    hf_report(HF_EVENT_WEAK_STORE, nil, to, 0);
}

void objc_copyWeak(id *to, id *from) {
    write_variable(to, read_variable(from));
    if (hf_unlikely(hf_observer)) report_copy(to, from);
}

void objc_moveWeak(id *to, id *from) __attribute__((alias("objc_copyWeak")));

void objc_destroyWeak(id *variable) {
    if (hf_unlikely(hf_observer)) store_slowly(variable, nil, true);
}

// Loads. The classes that have their own say are asked while the runtime holds a reference of its own, or a hazard.

static void drop_reference(HfRecord *const *record) { hf_record_release_quietly(*record); }

static bool decides_weak_loads(id object) {
    return hf_object_is(object, HF_CUSTOM_WEAK) && responds(object, HF_MESSAGE("retainWeakReference"));
}

static id ask_for_reference(id object) { return HF_SEND(BOOL, object, "retainWeakReference") ? object : nil; }

// Turns a reference in the runtime's count into one that objc_release will balance.
static id convert_reference(HfRecord *record) {
    id object = hf_record_object(record);
    uint32_t traits = hf_class_traits(hf_isa(object));
    if (!(traits & (HF_META | HF_IMMORTAL | HF_CUSTOM_COUNT | HF_CUSTOM_WEAK))) return object;
    HfRecord *const held HF_ON_EXIT(drop_reference) = record;
    if (traits & (HF_META | HF_IMMORTAL)) return object;
    if (decides_weak_loads(object)) return ask_for_reference(object);
    return _objc_weak_load && !_objc_weak_load(object) ? nil : hf_retain(object);
}

static void clear_hazard(HfHazard *hazard) {
    id object = hf_record_object(hazard->address);
    if (hf_hazard_clear(hazard)) hf_free_destructed(object);
}

// Such an object may keep a count that the runtime cannot see, and be disposed of at any moment.
static id load_custom(HfRecord *record, uintptr_t handle) {
    HfLock *lock = hf_record_lock(record);
    hf_lock(lock);
    if ((hf_load_relaxed(&record->state) ^ handle) & (HF_STATE_GENERATION | HF_STATE_CLEARED)) {
        hf_unlock(lock);
        return nil;
    }
    HfHazard hazard HF_ON_EXIT(clear_hazard);
    hf_hazard_set(&hazard, lock, record);
    hf_unlock(lock);
    hf_announce_acquire(record);
    id object = hf_record_object(record);
    if (decides_weak_loads(object)) return ask_for_reference(object);
    return hf_record_try_retain(record, handle) ? convert_reference(record) : nil;
}

static id report_load(id *variable, id object) {
    hf_report(HF_EVENT_WEAK_LOAD, object, variable, 0);
    return object;
}

static HF_NOINLINE id finish_load(id *variable, HfRecord *record) {
    hf_announce_acquire(record);
    return report_load(variable, convert_reference(record));
}

static HF_NOINLINE id load_slowly(id *variable, uintptr_t word) {
    while (hf_is_weak_handle(word)) {
        HfRecord *record = record_of(word);
        HfState state = hf_load_relaxed(&record->state);
        if ((state ^ word) & (HF_STATE_GENERATION | HF_STATE_CLEARED)) {
            // Later loads then take the short path. Another thread may be storing to the variable.
            __atomic_compare_exchange_n(variable, &(id){(id)word}, nil, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
        } else if (state & HF_STATE_CUSTOM) {
            id object = load_custom(record, word);
            if (object) return report_load(variable, object);
        } else if (hf_record_try_retain(record, word)) {
            return finish_load(variable, record);
        }
        // The object may have died only after the variable was given another, and then the variable never held nil.
        // The fence pairs with the release of whichever write of the state was seen.
        atomic_thread_fence(memory_order_acquire);
        uintptr_t dead = word;
        word = read_variable(variable);
        if (word == dead) return report_load(variable, nil);
    }
    if (hf_observer) report_plain_pointer(variable);
    return report_load(variable, hf_retain((id)word));
}

static HF_NOINLINE id load_after_collision(id *variable) {
    hf_back_off(&(unsigned){0});
    return load_slowly(variable, read_variable(variable));
}

HF_HOT id objc_loadWeakRetained(id *variable) {
    uintptr_t word = read_variable(variable);
    if (hf_unlikely(!hf_is_weak_handle(word))) return word || hf_observer ? load_slowly(variable, word) : nil;
    HfRecord *record = record_of(word);
    HfBias bias = hf_record_bias(record);
    HfState state = hf_load_relaxed(&record->state);
    // A handle has zeros where the state has its flags and its saturation bit.
    if (hf_unlikely((state ^ word) & (HF_STATE_GENERATION | HF_STATE_SATURATED | HF_STATE_FLAGS) ||
                    !(state & HF_STATE_COUNT)))
        return load_slowly(variable, word);
    if (hf_likely(bias)) {
        if (!hf_store_if_biased(bias, &record->state, state, state + HF_STATE_ONE)) return load_slowly(variable, word);
    } else if (hf_unlikely(!atomic_compare_exchange_strong_explicit(&record->state, &state, state + HF_STATE_ONE,
                                                                    memory_order_acquire, memory_order_relaxed))) {
        return load_after_collision(variable);
    }
    id object = hf_record_object(record);
    // The class may have gained its own -retain since the variable was written.
    return hf_likely(hf_object_is(object, HF_FAST_COUNT)) ? object : finish_load(variable, record);
}

// For optimised code. Runs none of the program's code, and returns false if it takes objc_storeWeak.
HF_EXPORT bool __holdfast_try_store_weak(id *variable, id value);

HF_HOT bool __holdfast_try_store_weak(id *variable, id value) {
    if (hf_unlikely(value ? !hf_is_plain(value) : hf_observer != NULL)) return false;
    store(variable, value, true);
    return true;
}

id objc_loadWeak(id *variable) { return objc_autorelease(objc_loadWeakRetained(variable)); }

void hf_weak_clear(HfRecord *record) {
    HF_HOLD(hf_record_lock(record));
    set_flag(record, HF_STATE_CLEARED);
}
