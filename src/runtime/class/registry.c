// Finding classes, and the plain facts about one.
#include "base/memory.h"
#include "base/reentry.h"
#include "model/class.h"
#include <objc/hooks.h>

Class (*_objc_lookup_class)(const char *name);

static BOOL find_nothing(const char *name, Class *cls) {
    (void)name;
    *cls = Nil;
    return NO;
}

static _Atomic objc_hook_getClass get_class_hook = find_nothing;

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *outPrevious) {
    HF_HOLD(HF_CLASS_LOCK);
    *outPrevious = hf_load_relaxed(&get_class_hook);
    hf_store_release(&get_class_hook, hook);
}

static HF_NOINLINE Class ask_hook(const char *name) {
    const void *subject = (const void *)&get_class_hook;
    if (hf_call_find(subject, name)) return Nil;
    HfCall call HF_ON_EXIT(hf_call_end) = {.subject = subject, .name = name};
    hf_call_begin(&call);
    Class cls = Nil;
    return hf_load_acquire(&get_class_hook)(name, &cls) ? cls : Nil;
}

HF_INLINE Class look_up(const char *name) {
    Class cls = hf_class_named(name);
    if (hf_likely(cls) || !name) return cls;
    return hf_load_relaxed(&get_class_hook) == find_nothing ? Nil : ask_hook(name);
}

HF_INLINE Class get(const char *name) {
    Class cls = look_up(name);
    if (hf_likely(cls) || !name) return cls;
    return _objc_lookup_class ? _objc_lookup_class(name) : Nil;
}

Class objc_lookUpClass(const char *name) { return look_up(name); }
Class objc_getClass(const char *name) { return get(name); }

Class objc_getMetaClass(const char *name) {
    Class cls = get(name);
    return cls ? cls->isa : Nil;
}

Class objc_getRequiredClass(const char *name) {
    Class cls = get(name);
    if (!cls) hf_fatal("class %s is required, but no loaded library defines it", name ? name : "(null)");
    return cls;
}

BOOL class_registerAlias_np(Class cls, const char *alias) {
    if (!cls || !alias) return NO;
    HF_HOLD(HF_CLASS_LOCK);
    if (!hf_class_named(alias)) hf_class_add_alias(cls, alias);
    return hf_class_named(alias) == cls;
}

// The next registered class in the tree, or the first one after Nil.
static Class next_listed(Class cls) {
    do cls = cls ? hf_class_next(cls, Nil, !hf_class_is(cls, HF_META)) : hf_class_first_root();
    while (cls && !cls->info->listed);
    return cls;
}

int objc_getClassList(Class *buffer, int capacity) {
    if (!buffer) return hf_load_relaxed(&hf_listed_classes);
    HF_HOLD(HF_CLASS_LOCK);
    int count = 0;
    for (Class cls = next_listed(Nil); cls && count < capacity; cls = next_listed(cls)) buffer[count++] = cls;
    return hf_load_relaxed(&hf_listed_classes);
}

Class *objc_copyClassList(unsigned *outCount) {
    HfVector classes = {0};
    HF_HOLD(HF_CLASS_LOCK);
    for (Class cls = next_listed(Nil); cls; cls = next_listed(cls)) hf_vector_append(&classes, cls);
    return (Class *)hf_vector_finish(&classes, outCount);
}

const char *class_getName(Class cls) { return cls ? hf_class_name(cls) : "nil"; }
BOOL class_isMetaClass(Class cls) { return cls && hf_class_is(cls, HF_META); }
Class class_getSuperclass(Class cls) { return cls ? hf_superclass(cls) : Nil; }
size_t class_getInstanceSize(Class cls) { return cls ? cls->info->instance_size : 0; }
int class_getVersion(Class cls) { return cls ? hf_load_relaxed(&cls->info->version) : 0; }

void class_setVersion(Class cls, int version) {
    if (cls) hf_store_relaxed(&cls->info->version, version);
}
