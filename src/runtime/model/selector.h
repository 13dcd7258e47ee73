// Selectors. A SEL is the address of a record. Each name has one registered selector, which has no types, and code that
// the plug-in compiled or of Apple's ABI uses only that. Metadata, and any other code of the GNUstep ABI, use the
// records that each image brings, of which many can have the same name.
//
// The first lookup that misses with a record replaces its name by the interned copy, and that address is the selector's
// key in every method cache. An unreplaced name is nobody's key, so it can only miss.
#pragma once
#include "base/names.h"
#include <objc/runtime.h>
#include <string.h>

struct HfImage;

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

// The registered selector of this name, which sel_registerName gives.
HF_INLINE SEL hf_selector_untyped(SEL selector) { return (SEL)(hf_selector_key(selector) - offsetof(HfName, text)); }

// True if the code at this address is of the GNUstep ABI and was compiled without the plug-in.
bool hf_code_has_typed_selectors(const void *address);

// What reflection gives for a method's selector: the registered one, except that libobjc2's binaries expect it to carry
// the method's types. The answer is for whoever called the function that this is inlined into.
HF_INLINE SEL hf_selector_for_reflection(SEL selector) {
    return hf_code_has_typed_selectors(__builtin_return_address(0)) ? selector : hf_selector_untyped(selector);
}

HF_INLINE bool hf_selector_is_named(SEL selector, const char *text) {
    return hf_same_text(hf_selector_name(selector), text);
}

// Replaces the record in each of the plug-in's slots by the registered selector. This comes before the image's records
// are added.
void hf_selectors_fill_slots(const struct HfImage *image, SEL *first, SEL *end);

// Tells the runtime about an image's records, which may include empty ones.
void hf_selectors_add(struct objc_selector *first, struct objc_selector *end);

// True if `pointer`, which is either a selector or an object, is a selector.
bool hf_is_selector(const void *pointer);
