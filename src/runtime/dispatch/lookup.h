// Finding the method for a message, and sending the runtime's own messages.
#pragma once
#include "dispatch/cache.h"

// A cast through this type tells the compiler that changing a function's type is meant.
typedef void (*HfFunction)(void);

// In the assembly. The first two are objc_msgSend without the PLT; the last returns zero in every result register.
HF_HIDDEN uintptr_t hf_send(id receiver, SEL selector);
HF_HIDDEN uintptr_t hf_send_with(id receiver, SEL selector, const void *argument) __asm__("hf_send");
HF_HIDDEN void hf_return_zero(void);

// The runtime's own messages. Their _cmd is the untyped selector, which Apple's ABI compares by address.
#define HF_SEND(Result, receiver, name) ((Result)hf_send(receiver, HF_MESSAGE(name)))
#define HF_SEND_WITH(Result, receiver, name, argument) ((Result)hf_send_with(receiver, HF_MESSAGE(name), argument))

#define HF_MESSAGE(name)                                                                                               \
    __extension__({                                                                                                    \
        static SEL _Atomic known;                                                                                      \
        SEL untyped = hf_load_acquire(&known);                                                                         \
        hf_likely(untyped) ? untyped : hf_message_register(&known, name);                                              \
    })

HF_COLD SEL hf_message_register(SEL _Atomic *known, const char *name);

// -dealloc and -copyWithZone:, which are sent too often to afford that test. Set at start-up.
HF_HIDDEN extern SEL hf_dealloc_selector, hf_copy_selector;

Method hf_find_method_uncached(Class cls, SEL selector);
Method hf_resolve_method_uncached(Class cls, SEL selector);

// The method that instances of `cls` have for this selector, or null. Runs no user code.
HF_INLINE Method hf_find_method(Class cls, SEL selector) {
    const HfCacheEntry *entry = hf_cache_find_method(cls, selector);
    return hf_likely(entry) ? hf_cache_as_method(hf_cache_value(entry)) : hf_find_method_uncached(cls, selector);
}

// The same, but a missing method is offered to the class's resolver, unless that has declined it before.
HF_INLINE Method hf_resolve_method(Class cls, SEL selector) {
    const HfCacheEntry *entry = hf_cache_find_method(cls, selector);
    void *value = hf_likely(entry) ? hf_cache_value(entry) : NULL;
    return hf_likely(value) ? hf_cache_as_method(value) : hf_resolve_method_uncached(cls, selector);
}

HF_INLINE IMP hf_method_imp(Method method) { return hf_load_acquire(&method->imp); }

// What a send does on a miss, short of forwarding: +initialize, a search, resolution, and filling the cache. Returns
// null if there is no method.
IMP hf_lookup_imp(Class cls, SEL selector);

// The class that takes the messages of an object that is not nil.
Class hf_receiving_class(id receiver, SEL selector);

// The assembly calls one of these on a miss, with the argument registers saved in order. It may change the receiver.
typedef struct {
    id receiver; // for a super send, a struct objc_super * until the handler replaces it
    SEL selector;
} HfMessage;

// True if the address of the result came before the receiver, which only x86-64 does. The registers are saved on a
// 16-byte boundary.
HF_INLINE bool hf_message_returns_struct(const HfMessage *message) { return (uintptr_t)message % 16; }

IMP hf_missed_send(HfMessage *message);
IMP hf_missed_super_send(HfMessage *message);
IMP hf_missed_super2_send(HfMessage *message);
