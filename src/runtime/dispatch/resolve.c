#include "dispatch/resolve.h"
#include "base/reentry.h"
#include "dispatch/lookup.h"

#define INSTANCE_RESOLVER "resolveInstanceMethod:"
#define CLASS_RESOLVER "resolveClassMethod:"

bool hf_offer_to_resolver(Class cls, SEL selector) {
    Class target = hf_class_is(cls, HF_HIDDEN_CLASS) ? hf_superclass(cls) : hf_class_nonmeta(cls);
    if (hf_class_is(target, HF_UNDER_CONSTRUCTION)) return false;
    SEL resolver = hf_class_is(cls, HF_META) ? HF_MESSAGE(CLASS_RESOLVER) : HF_MESSAGE(INSTANCE_RESOLVER);
    if (!hf_find_method(target->isa, resolver)) return true;

    const char *name = hf_selector_key(selector);
    if (hf_call_find(cls, name)) return false;
    HfCall call HF_ON_EXIT(hf_call_end) = {.subject = cls, .name = name};
    hf_call_begin(&call);
    hf_send_with((id)target, resolver, hf_selector_untyped(selector));
    return true;
}

void hf_resolvers_each(void (*visit)(const char *name)) {
    visit(INSTANCE_RESOLVER);
    visit(CLASS_RESOLVER);
}

void hf_resolver_method_changed(Class cls, const char *name) {
    if (!hf_same_text(name, INSTANCE_RESOLVER) && !hf_same_text(name, CLASS_RESOLVER)) return;
    Class owner = hf_class_nonmeta(cls);
    hf_caches_flush(owner);
    hf_caches_flush(owner->isa);
}
