// Reflection on methods, and changes to them.
#include "class/methods.h"
#include "base/memory.h"
#include "dispatch/class_table.h"
#include "dispatch/lookup.h"
#include "dispatch/resolve.h"
#include "model/method.h"
#include "model/traits.h"

// Some methods decide how the runtime treats the whole class.
static void method_changed(Class cls, Method method) {
    const char *name = hf_selector_name(method->selector);
    hf_traits_method_changed(cls, name);
    hf_resolver_method_changed(cls, name);
    // The tables of optimised code leave out a class that counts by itself.
    if (hf_same_text(name, "retain") || hf_same_text(name, "release")) hf_caches_flush(cls);
}

void hf_class_add_methods(Class cls, HfMethodList *list) {
    hf_announce_release(HF_CLASS_LOCK);
    hf_class_push_methods(cls, list);
    for (int32_t index = 0; list && index < list->count; index++) {
        hf_caches_add_method(cls, &list->methods[index]);
        method_changed(cls, &list->methods[index]);
    }
}

SEL hf_method_selector(SEL name, const char *types) {
    return sel_registerTypedName_np(hf_selector_name(name), types ? types : name->types);
}

HfMethodList *hf_method_list_of(SEL selector, IMP imp) {
    HfMethodList *list = hf_method_list_create(1);
    atomic_init(&list->methods[0].imp, imp);
    list->methods[0].selector = selector;
    list->methods[0].extended_types = selector->types;
    return list;
}

HfMethodList *hf_methods_copy(Class cls) {
    size_t count = 0;
    for (const HfMethodList *list = cls->info->methods; list; list = list->next) count += (size_t)list->count;
    HfMethodList *copy = hf_method_list_create(count);
    Method next = copy->methods;
    for (const HfMethodList *list = cls->info->methods; list; next += list->count, list = list->next)
        memcpy(next, list->methods, (size_t)list->count * sizeof *next);
    return copy;
}

static void watch_name(const char *name) { hf_watch_key(hf_selector_key(&(struct objc_selector){name, NULL})); }

// Quicker than the comparisons of method_changed.
HF_INLINE bool may_be_special(Method method) {
    static bool are_watched;
    if (hf_unlikely(!are_watched)) {
        hf_traits_each_special(watch_name);
        hf_resolvers_each(watch_name);
        are_watched = true;
    }
    return hf_key_may_be_watched((uintptr_t)hf_selector_key(method->selector));
}

static IMP set_imp(Method method, IMP imp) {
    IMP old = hf_load_relaxed(&method->imp);
    if (old == imp) return old;
    hf_announce_release(HF_CLASS_LOCK);
    hf_store_release(&method->imp, imp);
    Class owner = hf_method_owner(method);
    hf_caches_change_imp(owner, method);
    if (may_be_special(method)) method_changed(owner, method);
    return old;
}

// Returns the function that the class had of its own, which `replace` decides the fate of.
static IMP add_method(Class cls, SEL name, IMP imp, const char *types, bool replace) {
    hf_class_require_linked(cls);
    HF_HOLD(HF_CLASS_LOCK);
    Method existing = hf_class_own_method(cls, hf_selector_key(name));
    if (existing) return replace ? set_imp(existing, imp) : hf_method_imp(existing);
    hf_class_add_methods(cls, hf_method_list_of(hf_method_selector(name, types), imp));
    return NULL;
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name && imp && !add_method(cls, name, imp, types, false);
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name && imp ? add_method(cls, name, imp, types, true) : NULL;
}

IMP method_setImplementation(Method method, IMP imp) {
    if (!method || !imp) return NULL;
    HF_HOLD(HF_CLASS_LOCK);
    return set_imp(method, imp);
}

void method_exchangeImplementations(Method first, Method second) {
    if (!first || !second) return;
    HF_HOLD(HF_CLASS_LOCK);
    if (hf_method_imp(first) == hf_method_imp(second)) return;
    // No send may see half of the exchange, in which a wrapper that calls the other selector would call itself.
    hf_caches_withhold(hf_method_owner(second), second);
    IMP first_imp = set_imp(first, hf_method_imp(second));
    set_imp(second, first_imp);
}

Method class_getInstanceMethod(Class cls, SEL name) { return cls && name ? hf_resolve_method(cls, name) : NULL; }

Method class_getClassMethod(Class cls, SEL name) {
    if (!cls || !name) return NULL;
    Class meta = hf_class_is(cls, HF_META) ? cls : cls->isa;
    return hf_resolve_method(meta, name);
}

HF_HOT BOOL class_respondsToSelector(Class cls, SEL name) {
    if (hf_unlikely(!cls || !name)) return NO;
    return hf_resolve_method(cls, name) != NULL;
}

Method *class_copyMethodList(Class cls, unsigned *outCount) {
    HfVector methods = {0};
    for (HfMethodList *list = cls ? hf_load_acquire(&cls->info->methods) : NULL; list; list = list->next)
        hf_vector_append_each(&methods, list->methods, (size_t)list->count, sizeof *list->methods);
    return (Method *)hf_vector_finish(&methods, outCount);
}

SEL method_getName(Method method) { return method ? hf_selector_for_reflection(method->selector) : NULL; }
SEL method_getTypedSelector_np(Method method) { return method ? method->selector : NULL; }
IMP method_getImplementation(Method method) { return method ? hf_method_imp(method) : NULL; }

// A Method has no room for one, so they are kept by selector: those last for ever.
struct objc_method_description *method_getDescription(Method method) {
    static HfTable descriptions;
    if (!method) return NULL;
    HF_HOLD(HF_CLASS_LOCK);
    struct objc_method_description *description = hf_table_find(&descriptions, method->selector);
    if (description) return description;
    description = hf_allocate_permanent(sizeof *description);
    *description =
        (struct objc_method_description){hf_selector_untyped(method->selector), (char *)method_getTypeEncoding(method)};
    hf_table_insert(&descriptions, (uintptr_t)method->selector, description);
    return description;
}
