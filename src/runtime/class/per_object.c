#include "class/per_object.h"
#include "base/memory.h"
#include "class/link.h"
#include "class/methods.h"
#include "dispatch/lookup.h"
#include "model/method.h"
#include "model/object.h"
#include "model/traits.h"
#include "object/create.h"

// Giving a method to an object of the class `from`.
typedef struct {
    Class from;
    SEL selector;
    IMP imp;
} Change;

typedef struct {
    struct objc_class cls;
    HfClassInfo info;
    Change change;
} Hidden;

// Under HF_LOCK_CLASSES.
static HfTable by_change, by_address;

// Every hidden class lies between these addresses. Compiled classes seldom do.
static _Atomic uintptr_t lowest = UINTPTR_MAX, highest;

HF_INLINE bool may_be_hidden(Class cls) {
    uintptr_t high = hf_load_relaxed(&highest);
    return high && (uintptr_t)cls <= high && (uintptr_t)cls >= hf_load_relaxed(&lowest);
}

static uintptr_t hash_of(const Change *change) {
    return ((uintptr_t)change->from * 31 + (uintptr_t)change->selector) * 31 + (uintptr_t)change->imp;
}

static bool is_made_by(const void *hidden, const void *change) {
    const Change *a = &((const Hidden *)hidden)->change, *b = change;
    return a->from == b->from && a->selector == b->selector && a->imp == b->imp;
}

static Class class_after(const Change *change) {
    Hidden *hidden = hf_table_search(&by_change, hash_of(change), is_made_by, change);
    if (hidden) return &hidden->cls;
    bool from_hidden = hf_class_is(change->from, HF_HIDDEN_CLASS);
    Class visible = from_hidden ? hf_superclass(change->from) : change->from;
    hidden = hf_allocate(sizeof *hidden);
    hidden->change = *change;
    hidden->info.name = hf_class_name(visible);
    hidden->info.instance_size = visible->info->instance_size;
    hidden->info.log2_alignment = visible->info->log2_alignment;
    hidden->info.methods = from_hidden ? change->from->info->methods : NULL;
    hidden->cls.isa = visible->isa;
    uint32_t inherited = hf_class_flags(visible) & (HF_HEADERLESS_INSTANCES | HF_FIXED_COUNTING | HF_IMMORTAL);
    hf_class_init(&hidden->cls, &hidden->info, HF_HIDDEN_CLASS | HF_LINKED | inherited);
    hf_class_push_methods(&hidden->cls, hf_method_list_of(change->selector, change->imp));
    hf_class_attach(&hidden->cls, visible);
    hf_table_insert(&by_change, hash_of(change), hidden);
    hf_table_insert(&by_address, (uintptr_t)hidden, hidden);
    if ((uintptr_t)hidden < hf_load_relaxed(&lowest)) hf_store_relaxed(&lowest, (uintptr_t)hidden);
    if ((uintptr_t)hidden > hf_load_relaxed(&highest)) hf_store_relaxed(&highest, (uintptr_t)hidden);
    return &hidden->cls;
}

// Returns the function that the object had of its own, which `replace` decides the fate of.
static IMP add_method(id object, SEL name, IMP imp, const char *types, bool replace) {
    HF_HOLD(HF_CLASS_LOCK);
    Class cls = hf_isa(object);
    Method own = hf_class_is(cls, HF_HIDDEN_CLASS) ? hf_class_own_method(cls, hf_selector_key(name)) : NULL;
    IMP old = own ? hf_method_imp(own) : NULL;
    if (own && (!replace || old == imp)) return old;
    // Replacing the newest method again and again must not make an ever longer chain.
    if (own && own == cls->info->methods->methods) cls = ((Hidden *)cls)->change.from;
    hf_set_isa(object, class_after(&(Change){cls, own ? own->selector : hf_method_selector(name, types), imp}));
    return old;
}

// A class has its metaclass to itself already.

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types) {
    if (!hf_in_memory(object) || !name || !imp) return NO;
    if (object_isClass(object)) return class_addMethod(hf_isa(object), name, imp, types);
    return !add_method(object, name, imp, types, false);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types) {
    if (!hf_in_memory(object) || !name || !imp) return NULL;
    if (object_isClass(object)) return class_replaceMethod(hf_isa(object), name, imp, types);
    return add_method(object, name, imp, types, true);
}

// GNUstep Base passes uninitialised memory, so the old isa is followed only if it is known to be a hidden class.
static HF_NOINLINE Class set_class_slowly(id object, Class cls) {
    hf_instance_will_become(object, cls);
    Class old = hf_isa(object);
    hf_set_isa(object, cls);
    if (!may_be_hidden(old)) return old;
    HF_HOLD(HF_CLASS_LOCK);
    return hf_table_find(&by_address, old) ? hf_superclass(old) : old;
}

// Mocking libraries do this to replace class methods, +alloc among them.
static HF_NOINLINE Class set_metaclass(id object, Class meta) {
    HF_HOLD(HF_CLASS_LOCK);
    Class old = hf_isa(object);
    hf_set_isa(object, meta);
    if (old && hf_class_is(old, HF_META)) hf_traits_refresh((Class)object);
    return old;
}

Class object_setClass(id object, Class cls) {
    if (hf_unlikely(!hf_in_memory(object) || !cls)) return Nil;
    if (hf_unlikely(hf_class_is(cls, HF_META))) return set_metaclass(object, cls);
    Class old = hf_isa(object);
    if (hf_unlikely(may_be_hidden(old) || hf_load_relaxed(&hf_any_constructed))) return set_class_slowly(object, cls);
    hf_set_isa(object, cls);
    return old;
}

void hf_hidden_classes_free(Class cls) {
    for (Hidden *hidden = (Hidden *)cls->info->first_subclass, *next; hidden; hidden = next) {
        next = (Hidden *)hidden->info.next_sibling;
        hf_table_remove(&by_change, hash_of(&hidden->change), hidden);
        hf_table_remove(&by_address, (uintptr_t)hidden, hidden);
        hf_class_detach(&hidden->cls);
        hf_cache_free(&hidden->cls);
        hf_class_drop_method_index(&hidden->cls);
        hf_free(hidden->info.methods);
        hf_free(hidden);
    }
}
