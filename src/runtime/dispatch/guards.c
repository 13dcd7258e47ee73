#include "dispatch/guards.h"
#include "base/memory.h"
#include "base/table.h"
#include "dispatch/cache.h"
#include "dispatch/class_table.h"
#include "dispatch/lookup.h"
#include "model/method.h"

typedef struct Assumption {
    const HfCompiledGuard *guard;
    const char *key;
    struct Assumption *next_with_key;
    const struct Assumption *first_of_guard; // they are an array
} Assumption;

static HfTable assumptions_by_key;

void hf_guard_add(const HfCompiledGuard *compiled) {
    // The assumptions of that kind have one selector.
    size_t count = compiled->kind == HF_GUARD_ANY ? 1 : compiled->assumption_count;
    Assumption *assumptions = hf_allocate_permanent(count * sizeof *assumptions);
    for (size_t index = 0; index < count; index++) {
        const char *key = hf_selector_key(&(struct objc_selector){compiled->assumptions[index].selector_name, NULL});
        hf_watch_key(key);
        Assumption *added = &assumptions[index], *first = hf_table_find(&assumptions_by_key, key);
        *added = (Assumption){compiled, key, first ? first->next_with_key : NULL, assumptions};
        if (first)
            first->next_with_key = added;
        else
            hf_table_insert(&assumptions_by_key, (uintptr_t)key, added);
    }
}

// Null if a send would not go straight to a method.
static void *imp_for(Class cls, const char *key) {
    Method method = hf_class_inherited_method(cls, key);
    return method && method != hf_load_relaxed(&hf_withheld_method) ? (void *)hf_method_imp(method) : NULL;
}

static bool is_for_class(const HfCompiledGuard *guard, Class cls) {
    if (guard->kind == HF_GUARD_ONE) return cls == guard->cls;
    while (guard->cls && cls && cls != guard->cls) cls = hf_superclass(cls);
    return cls;
}

// What the table should hold for a class whose method for this assumption's selector is `imp`.
static uint64_t entry_for(const Assumption *assumption, Class cls, const void *imp) {
    const HfCompiledGuard *guard = assumption->guard;
    if (!imp || !hf_class_table_admits(cls)) return 0;
    if (guard->kind == HF_GUARD_ANY) {
        for (size_t index = 0; index < guard->assumption_count; index++)
            if (imp == (void *)guard->assumptions[index].function) return hf_class_table_entry(cls, index);
        return 0;
    }
    if (imp != (void *)guard->assumptions[assumption - assumption->first_of_guard].function) return 0;
    if (!is_for_class(guard, cls)) return 0;
    if (guard->instance_size && guard->instance_size != ((Class)guard->cls)->info->instance_size) return 0;
    for (size_t index = 0; index < guard->assumption_count; index++) {
        const Assumption *other = &assumption->first_of_guard[index];
        if (other != assumption && imp_for(cls, other->key) != (void *)guard->assumptions[index].function) return 0;
    }
    return (uintptr_t)cls;
}

static void set_entry(const HfCompiledGuard *guard, Class cls, uint64_t entry) {
    if (guard->kind != HF_GUARD_ONE)
        hf_class_table_set(guard->table, guard->kind == HF_GUARD_ANY ? HF_PAYLOAD_BITS : 0, cls, entry);
    else if (cls == guard->cls)
        __atomic_store_n((uint64_t *)guard->table, entry, __ATOMIC_RELEASE);
}

void hf_guards_update(Class cls, uintptr_t key, void *imp) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    const Assumption *assumption = hf_table_find(&assumptions_by_key, (void *)key);
    for (; assumption; assumption = assumption->next_with_key)
        set_entry(assumption->guard, cls, entry_for(assumption, cls, imp));
}

void hf_guards_review(Method changed) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    const char *key = hf_selector_key(changed->selector);
    const Assumption *assumption = hf_table_find(&assumptions_by_key, key);
    for (; assumption; assumption = assumption->next_with_key) {
        const HfCompiledGuard *guard = assumption->guard;
        // With one selector, a class in the table has cached it.
        if (guard->kind == HF_GUARD_ANY || guard->assumption_count == 1) continue;
        const uint64_t *entries = guard->table;
        void *assumed = (void *)guard->assumptions[assumption - assumption->first_of_guard].function;
        for (size_t index = 0; index < (guard->kind == HF_GUARD_ONE ? 1 : HF_CLASS_TABLE_LENGTH); index++) {
            Class cls = (Class)entries[index];
            if (cls && imp_for(cls, key) != assumed) set_entry(guard, cls, 0);
        }
    }
}
