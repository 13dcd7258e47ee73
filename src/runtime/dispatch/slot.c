// The lookup calls that return a slot instead of an IMP.
#include "base/memory.h"
#include "dispatch/forward.h"
#include "model/object.h"
#include <pthread.h>
#include <stdlib.h>

// For answers that have no Method behind them, or need the old layout. Valid until the thread's next such call.
// Few threads need one, and static thread-local storage is scarce, so that holds only its address.
static HF_THREAD_LOCAL struct objc_slot *own_slot;
static pthread_key_t own_slot_key;

static void free_own_slot(void *slot) {
    own_slot = NULL;
    free(slot);
}

static void create_key(void) {
    if (pthread_key_create(&own_slot_key, free_own_slot)) hf_fatal("the process has used up its thread-specific keys");
}

static HF_COLD struct objc_slot *create_own_slot(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    own_slot = hf_allocate(sizeof *own_slot);
    pthread_setspecific(own_slot_key, own_slot);
    return own_slot;
}

HF_INLINE struct objc_slot *slot_holding(IMP imp) {
    struct objc_slot *slot = hf_likely(own_slot) ? own_slot : create_own_slot();
    slot->method = imp;
    return slot;
}

// Read before the lookup, so that a change in between leaves the caller with a stale version and not a stale slot.
static void note_version(uint64_t *version) {
    if (version) *version = hf_load_acquire(&objc_method_cache_version);
}

static HF_NOINLINE IMP lookup_after_miss(id *receiver, SEL selector) {
    _Alignas(16) HfMessage message = {*receiver, selector};
    IMP imp = objc_msg_lookup(*receiver, selector);
    // Apple's forward handlers depend on how the result is returned, which only the call itself shows.
    if (imp != (IMP)(HfFunction)_objc_msgForward || hf_forward_handler_is_set()) return imp;
    imp = hf_forward(&message, true);
    *receiver = message.receiver;
    return imp;
}

HF_INLINE IMP lookup(id *receiver, SEL selector) {
    Class cls = hf_class_of(*receiver);
    const HfCacheEntry *entry = hf_likely(cls) ? hf_cache_find_imp(cls, selector) : NULL;
    return hf_likely(entry) ? (IMP)hf_cache_value(entry) : lookup_after_miss(receiver, selector);
}

IMP objc_msg_lookup2(id *receiver, SEL selector) { return lookup(receiver, selector); }

struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender) {
    (void)sender;
    return slot_holding(lookup(receiver, selector));
}

struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version) {
    note_version(version);
    return cls && selector ? (struct objc_slot2 *)hf_find_method(cls, selector) : NULL;
}

struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector, uint64_t *version) {
    note_version(version);
    id original = *receiver;
    IMP imp = lookup(receiver, selector);
    Method method = original && *receiver == original ? hf_find_method(hf_class_of(original), selector) : NULL;
    if (method && hf_method_imp(method) == imp) return (struct objc_slot2 *)method;
    if (version) *version = 0;
    return (struct objc_slot2 *)&slot_holding(imp)->method;
}

struct objc_slot *objc_get_slot(Class cls, SEL selector) {
    Method method = (Method)objc_get_slot2(cls, selector, NULL);
    if (!method) return NULL;
    struct objc_slot *slot = slot_holding(hf_method_imp(method));
    slot->cachedFor = cls;
    slot->types = method->selector->types;
    slot->selector = method->selector;
    return slot;
}
