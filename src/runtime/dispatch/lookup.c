#include "dispatch/lookup.h"
#include "dispatch/forward.h"
#include "dispatch/initialize.h"
#include "dispatch/resolve.h"
#include "model/encoding.h"
#include "model/method.h"
#include "model/object.h"
#include "model/traits.h"
#include <objc/hooks.h>
#include <objc/message.h>

IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector, struct objc_slot2 *slot);
struct objc_slot *(*_objc_selector_type_mismatch)(Class cls, SEL selector, struct objc_slot *slot);

static bool checks_types(void) { return _objc_selector_type_mismatch2 || _objc_selector_type_mismatch; }

_Static_assert(sizeof(struct objc_super) == HF_SUPER_CLASS_OFFSET + sizeof(Class), "model/offsets.h is out of date");

SEL hf_dealloc_selector, hf_copy_selector;

SEL hf_message_register(SEL _Atomic *known, const char *name) {
    SEL selector = sel_registerName(name);
    hf_store_release(known, selector);
    return selector;
}

static Method search_for_method(Class cls, const char *key) {
    hf_class_require_linked(cls);
    HF_HOLD(HF_CLASS_LOCK);
    return hf_cache_method(cls, key);
}

Method hf_find_method_uncached(Class cls, SEL selector) {
    const char *key = hf_selector_key(selector);
    void *answer;
    return hf_cache_find_answer(cls, key, &answer) ? hf_cache_as_method(answer) : search_for_method(cls, key);
}

Method hf_resolve_method_uncached(Class cls, SEL selector) {
    const char *key = hf_selector_key(selector);
    void *answer;
    if (!hf_cache_find_answer(cls, key, &answer)) answer = search_for_method(cls, key);
    if (answer) return hf_cache_as_method(answer);
    if (!hf_offer_to_resolver(cls, selector)) return NULL;
    // Only now, or another thread could forward a message whose method the resolver is about to add.
    HF_HOLD(HF_CLASS_LOCK);
    return hf_cache_decline(cls, key);
}

// Caches go by name alone, so only a miss can compare types. While the hook is set, every send is made to miss.
static IMP check_types(Class cls, SEL selector, Method method) {
    static bool flushed;
    {
        HF_HOLD(HF_CLASS_LOCK);
        if (!flushed) hf_caches_flush(Nil);
        flushed = true;
    }
    const char *sent = selector->types, *expected = method->selector->types;
    if (!sent || !expected || hf_encoding_equivalent(sent, expected)) return hf_method_imp(method);
    if (_objc_selector_type_mismatch2) return _objc_selector_type_mismatch2(cls, selector, (struct objc_slot2 *)method);
    const struct objc_slot *slot = _objc_selector_type_mismatch(cls, selector, objc_get_slot(cls, selector));
    return slot ? slot->method : NULL;
}

static IMP search_and_cache(Class cls, const char *key) {
    // The tables of optimised code ask how the class counts its instances.
    if (!hf_class_is(cls, HF_META)) hf_class_traits(cls);
    HF_HOLD(HF_CLASS_LOCK);
    Method method = hf_class_inherited_method(cls, key);
    if (!method) return NULL;
    hf_cache_fill(cls, (uintptr_t)key, (void *)hf_method_imp(method));
    return hf_method_imp(method);
}

IMP hf_lookup_imp(Class cls, SEL selector) {
    hf_assert(hf_no_lock_is_held());
    const char *key = hf_selector_key(selector);
    const HfCacheEntry *entry = hf_cache_find(cls, (uintptr_t)key);
    if (entry) return (IMP)hf_cache_value(entry); // only this record of the selector was new

    hf_initialize(cls);
    // Until the class is ready every send must come here, to wait for +initialize.
    bool cacheable = hf_class_is(cls, HF_READY) && !checks_types();
    void *answer;
    bool known_missing = hf_cache_find_answer(cls, key, &answer) && !hf_cache_as_method(answer);
    IMP imp = cacheable && !known_missing ? search_and_cache(cls, key) : NULL;
    if (imp) return imp;

    Method method = hf_resolve_method(cls, selector);
    if (!method) return NULL;
    if (method == hf_load_acquire(&hf_withheld_method)) {
        HF_HOLD(HF_CLASS_LOCK);
    }
    imp = checks_types() ? check_types(cls, selector, method) : hf_method_imp(method);
    hf_announce_acquire(HF_CLASS_LOCK); // a method sees what was written before it was installed
    return imp;
}

Class hf_receiving_class(id receiver, SEL selector) {
    Class cls = hf_class_of(receiver);
    if (cls == &hf_freed_class)
        hf_fatal("-%s was sent to %p, which has been deallocated; `holdfast check` shows who released it",
                 sel_getName(selector), (void *)receiver);
    if (!cls)
        hf_fatal("-%s was sent to %p, a tagged pointer whose class is not registered; if it is a short string "
                 "literal, link a Foundation",
                 sel_getName(selector), (void *)receiver);
    return cls;
}

IMP hf_missed_send(HfMessage *message) {
    IMP imp = hf_lookup_imp(hf_receiving_class(message->receiver, message->selector), message->selector);
    return imp ? imp : hf_forward(message, true);
}

static IMP missed_super_send(HfMessage *message, const struct objc_super *super, Class start) {
    message->receiver = super->receiver;
    IMP imp = hf_lookup_imp(start, message->selector);
    return imp ? imp : hf_forward(message, false);
}

IMP hf_missed_super_send(HfMessage *message) {
    const struct objc_super *super = (const struct objc_super *)message->receiver;
    return missed_super_send(message, super, super->super_class);
}

IMP hf_missed_super2_send(HfMessage *message) {
    const struct objc_super *super = (const struct objc_super *)message->receiver;
    return missed_super_send(message, super, hf_superclass(super->super_class));
}

// These forms cannot change the receiver, so forwarding is left to the IMP that they return.
static HF_NOINLINE IMP lookup_or_forward(Class cls, SEL selector) {
    IMP imp = hf_lookup_imp(cls, selector);
    return imp ? imp : (IMP)(HfFunction)_objc_msgForward;
}

HF_INLINE IMP lookup_in_class(Class cls, SEL selector) {
    const HfCacheEntry *entry = hf_cache_find_imp(cls, selector);
    return hf_likely(entry) ? (IMP)hf_cache_value(entry) : lookup_or_forward(cls, selector);
}

static HF_NOINLINE IMP lookup_after_miss(id receiver, SEL selector) {
    return receiver ? lookup_or_forward(hf_receiving_class(receiver, selector), selector) : (IMP)hf_return_zero;
}

HF_HOT IMP objc_msg_lookup(id receiver, SEL selector) {
    Class cls = hf_class_of(receiver);
    const HfCacheEntry *entry = hf_likely(cls) ? hf_cache_find_imp(cls, selector) : NULL;
    return hf_likely(entry) ? (IMP)hf_cache_value(entry) : lookup_after_miss(receiver, selector);
}

HF_HOT IMP objc_msg_lookup_super(struct objc_super *target, SEL selector) {
    return hf_likely(target->receiver) ? lookup_in_class(target->super_class, selector) : (IMP)hf_return_zero;
}

IMP class_getMethodImplementation(Class cls, SEL name) {
    return hf_likely(cls && name) ? lookup_in_class(cls, name) : NULL;
}

IMP class_getMethodImplementation_stret(Class cls, SEL name) {
    IMP imp = class_getMethodImplementation(cls, name);
    return imp == (IMP)(HfFunction)_objc_msgForward ? (IMP)(HfFunction)_objc_msgForward_stret : imp;
}
