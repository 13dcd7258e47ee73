// Slots: the results of method lookup, in a form that callers can cache.
#pragma once
#include "objc-types.h"

OBJC_API_BEGIN

/// A slot may be used again for as long as objc_method_cache_version equals the version that came with it.
struct objc_slot2 {
    IMP method;
};

/// The older form of a slot, which compiled code reads at once. It must not be cached.
struct objc_slot {
    Class _Nullable owner;
    Class _Nullable cachedFor;
    const char *_Nullable types;
    int version;
    IMP method;
    SEL _Nullable selector;
};

#if defined(__cplusplus) && !defined(__clang__)
extern volatile uint64_t objc_method_cache_version;
#else
/// Changes whenever a method is replaced or overridden.
__extension__ extern _Atomic(uint64_t) objc_method_cache_version;
#endif

/// The slot, which is also the Method, that `cls` has for `selector`; NULL if it has none. Nothing is forwarded.
struct objc_slot2 *_Nullable objc_get_slot2(Class _Nullable cls, SEL selector, uint64_t *_Nullable outVersion);
/// The slot for a message, which may be forwarded by replacing `*receiver`. A version of 0 forbids caching it.
struct objc_slot2 *objc_slot_lookup_version(id _Nullable *_Nonnull receiver, SEL selector,
                                            uint64_t *_Nullable outVersion);
/// As objc_get_slot2, in the older form.
struct objc_slot *_Nullable objc_get_slot(Class _Nullable cls, SEL selector);
/// As objc_slot_lookup_version, in the older form. `sender` is ignored.
struct objc_slot *objc_msg_lookup_sender(id _Nullable *_Nonnull receiver, SEL selector, id _Nullable sender);

OBJC_API_END
