// Selectors. A SEL is the address of a record, and many records can have the same name: each image brings its own.
//
// Loading an image does nothing to its records. The first lookup that misses with one replaces its name by the interned
// copy, and that address is the selector's key in every method cache. An unreplaced name is nobody's key, so it can
// only miss.
#pragma once
#include "base/names.h"
#include <objc/runtime.h>
#include <string.h>

struct objc_selector {
    const char *_Atomic name;
    const char *types; // null for an untyped selector
};

// A selector for the runtime's own messages.
#define HF_SELECTOR(text)                                                                                              \
    __extension__({                                                                                                    \
        static struct objc_selector record = {(text), NULL};                                                           \
        &record;                                                                                                       \
    })

// Acquire, because the text may be an interned copy that another thread has just written.
HF_INLINE const char *hf_selector_name(SEL selector) { return hf_load_acquire(&selector->name); }

const char *hf_selector_intern(SEL selector);

HF_INLINE const char *hf_selector_key(SEL selector) {
    const char *name = hf_selector_name(selector);
    return hf_likely(hf_name_at(name)) ? name : hf_selector_intern(selector);
}

// The one untyped selector that sel_registerName gives for this name.
HF_INLINE SEL hf_selector_untyped(SEL selector) { return (SEL)(hf_selector_key(selector) - offsetof(HfName, text)); }

// Set once there is code of Apple's ABI, which compares selectors by address.
HF_HIDDEN extern _Atomic bool hf_selectors_are_compared;

// What reflection gives for a method's selector. Code written for libobjc2 expects it to carry the method's types.
HF_INLINE SEL hf_selector_for_reflection(SEL selector) {
    return hf_load_relaxed(&hf_selectors_are_compared) ? hf_selector_untyped(selector) : selector;
}

HF_INLINE bool hf_selector_is_named(SEL selector, const char *text) {
    return hf_same_text(hf_selector_name(selector), text);
}

// Tells the runtime about an image's records, which may include empty ones.
void hf_selectors_add(struct objc_selector *first, struct objc_selector *end);

// True if `pointer`, which is either a selector or an object, is a selector.
bool hf_is_selector(const void *pointer);
