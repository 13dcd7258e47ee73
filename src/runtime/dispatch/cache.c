#include "dispatch/cache.h"
#include "base/force.h"
#include "base/memory.h"
#include "dispatch/accessor_tables.h"
#include "dispatch/class_table.h"
#include "dispatch/guards.h"
#include "dispatch/shared_cache.h"
#include "model/method.h"

typedef struct HfCacheTable {
    struct HfCacheTable *replaced;
    uint32_t count, homes; // `homes` is how many entries the mask can choose
    size_t answers;        // how many of the entries hold one
    _Alignas(HF_ENTRY_SIZE) HfCacheEntry entries[];
} HfCacheTable;

enum { LEAST_HOMES = 4, SMALL_TABLE = 32, MOST_HOMES = 1 << 27 };

// Added to a key, either of these keeps the entry in its place, and no lookup matches it. A withheld entry is about to
// get a new IMP. A stale one was flushed, and is used again when its key is next filled.
enum { WITHHELD_KEY = 2, STALE_KEY = 4 };

// Programs ask about far more pairs of class and selector than they send. So every class may have a few entries for
// answers, and all classes draw on one budget for more. Other answers go to the shared cache.
enum { FREE_ANSWERS = 8 };
static size_t answer_budget = 16 << 10;

static bool any_is_filled; // since hf_caches_flush_if_filled

HfCacheEntry hf_empty_cache;
_Atomic uint64_t objc_method_cache_version = 1; // 0 is the version of a slot that must not be cached

// The tables of optimised code follow the caches. `imp` is null if sends no longer match the entry.
HF_INLINE void mirror_entry(Class cls, uintptr_t key, void *imp) {
    if (!hf_key_may_be_watched(key)) return;
    hf_accessor_tables_update(cls, key, imp);
    hf_guards_update(cls, key, imp);
}

// Not counting the last one, which stays empty.
static size_t usable_entries(size_t homes) { return homes + (size_t)__builtin_ctzl(homes) - 1; }

static bool place(HfCacheTable *table, uintptr_t key, void *value) {
    size_t end = usable_entries(table->homes);
    for (size_t index = key / HF_ENTRY_SIZE & (table->homes - 1); index < end; index++) {
        HfCacheEntry *entry = &table->entries[index];
        if (hf_load_relaxed(&entry->key)) continue;
        hf_store_relaxed(&entry->value, value);
        hf_store_release(&entry->key, key);
        table->count++;
        return true;
    }
    return false;
}

static bool copy_entries(HfCacheTable *table, const HfCacheTable *from) {
    for (size_t index = 0; index < usable_entries(from->homes); index++) {
        uintptr_t key = hf_load_relaxed(&from->entries[index].key);
        if (key && !place(table, key, hf_load_relaxed(&from->entries[index].value))) return false;
    }
    return true;
}

// `contents` is null for a class's first. The new table is larger than asked if the contents need that.
static HfCacheTable *replace_table(Class cls, size_t homes, const HfCacheTable *contents) {
    HfCacheTable *table;
    for (;; homes *= 2) {
        if (homes > MOST_HOMES) hf_fatal("class %s has been sent too many different messages", hf_class_name(cls));
        table = hf_allocate(sizeof *table + (usable_entries(homes) + 1) * sizeof(HfCacheEntry));
        table->homes = (uint32_t)homes;
        if (!contents || copy_entries(table, contents)) break;
        hf_free(table);
    }
    table->answers = contents ? contents->answers : 0;
    table->replaced = cls->info->cache_table;
    cls->info->cache_table = table;
    hf_store_release(&cls->cache, table->entries);
    hf_store_release(&cls->cache_mask, (table->homes - 1) * HF_ENTRY_SIZE);
    return table;
}

// Each entry away from its home costs a send a mispredicted branch, so a collision makes a table grow sooner.
static bool is_too_full_for(const HfCacheTable *table, uintptr_t key) {
    bool collides = hf_load_relaxed(&table->entries[key / HF_ENTRY_SIZE & (table->homes - 1)].key);
    if (!collides) return table->count >= table->homes - table->homes / 4;
    return table->count >= table->homes / (table->homes <= SMALL_TABLE ? 8 : 4);
}

static void mark_as_caching(Class cls) {
    for (; cls && !cls->info->cached_below; cls = hf_superclass(cls)) cls->info->cached_below = true;
}

// False if the key has no stale entry.
static bool refresh_entry(Class cls, uintptr_t key, void *value) {
    HfCacheEntry *entry = hf_cache_find(cls, key + STALE_KEY);
    if (!entry) return false;
    hf_store_release(&entry->value, value);
    hf_store_release(&entry->key, key);
    return true;
}

// Returns the table that it ends up in.
static HfCacheTable *add_entry(Class cls, uintptr_t key, void *value) {
    HfCacheTable *table = cls->info->cache_table;
    if (!table) table = replace_table(cls, LEAST_HOMES, NULL);
    if (hf_forced(HF_FORCE_CACHE_GROWTH) && table->count % hf_forced(HF_FORCE_CACHE_GROWTH) == 0)
        table = replace_table(cls, table->homes, table);
    while (is_too_full_for(table, key) || !place(table, key, value))
        table = replace_table(cls, (size_t)table->homes * 2, table);
    return table;
}

void hf_cache_fill(Class cls, uintptr_t key, void *value) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    if (hf_cache_find(cls, key)) return;
    mark_as_caching(cls);
    any_is_filled = true;
    if (!refresh_entry(cls, key, value)) add_entry(cls, key, value);
    mirror_entry(cls, key, value);
}

static void fill_answer(Class cls, const char *key, Method method) {
    mark_as_caching(cls);
    if (refresh_entry(cls, (uintptr_t)key + HF_METHOD_KEY, method)) return;
    const HfCacheTable *table = cls->info->cache_table;
    if (table && table->answers >= FREE_ANSWERS) {
        if (!answer_budget) {
            hf_shared_cache_fill(cls, key, method);
            return;
        }
        answer_budget--;
    }
    add_entry(cls, (uintptr_t)key + HF_METHOD_KEY, method)->answers++;
}

// Only the lock's holder writes the version, so this needs no atomic addition.
static void invalidate_slots(void) {
    hf_store_release(&objc_method_cache_version, hf_load_relaxed(&objc_method_cache_version) + 1);
}

// A class gets a cache only after its ancestors are marked, so nothing is cached below an unmarked one.
HF_INLINE Class next_caching_class(Class cls, Class top) { return hf_class_next(cls, top, cls->info->cached_below); }

void hf_caches_add_method(Class owner, Method added) {
    if (!owner->info->cached_below) return;
    hf_shared_cache_clear();
    uintptr_t key = (uintptr_t)hf_selector_key(added->selector);
    if (hf_key_may_be_watched(key)) hf_guards_review(added);
    for (Class cls = owner; cls; cls = next_caching_class(cls, owner)) {
        HfCacheEntry *imp_entry = hf_cache_find(cls, key), *method_entry = hf_cache_find(cls, key + HF_METHOD_KEY);
        if ((!imp_entry && !method_entry) || hf_class_inherited_method(cls, (const char *)key) != added) continue;
        if (imp_entry) {
            mirror_entry(cls, key, (void *)hf_load_relaxed(&added->imp));
            hf_store_release(&imp_entry->value, (void *)hf_load_relaxed(&added->imp));
        }
        if (method_entry) hf_store_release(&method_entry->value, added);
    }
    invalidate_slots();
}

bool hf_cache_find_answer(Class cls, const char *key, void **answer) {
    const HfCacheEntry *entry = hf_cache_find(cls, (uintptr_t)key + HF_METHOD_KEY);
    if (!entry) return hf_shared_cache_find(cls, key, answer);
    *answer = hf_cache_value(entry);
    return true;
}

Method hf_cache_method(Class cls, const char *key) {
    void *answer;
    if (hf_cache_find_answer(cls, key, &answer)) return hf_cache_as_method(answer);
    Method method = hf_class_inherited_method(cls, key);
    fill_answer(cls, key, method);
    return method;
}

Method hf_cache_decline(Class cls, const char *key) {
    Method method = hf_cache_method(cls, key);
    if (method) return method;
    HfCacheEntry *entry = hf_cache_find(cls, (uintptr_t)key + HF_METHOD_KEY);
    if (entry)
        hf_store_release(&entry->value, HF_DECLINED);
    else
        hf_shared_cache_fill(cls, key, HF_DECLINED);
    return NULL;
}

Method _Atomic hf_withheld_method;

// Gives the method's entries its IMP. `from` and `to` are what is added to their key before and after.
HF_INLINE void rewrite_entries(Class owner, Method method, uintptr_t from, uintptr_t to) {
    const char *key = hf_selector_key(method->selector);
    bool is_watched = hf_key_may_be_watched((uintptr_t)key);
    if (is_watched) hf_guards_review(method);
    for (Class cls = owner; cls; cls = next_caching_class(cls, owner)) {
        HfCacheEntry *entry = hf_cache_find(cls, (uintptr_t)key + from);
        if (!entry) continue;
        const HfCacheEntry *answer = hf_cache_find(cls, (uintptr_t)key + HF_METHOD_KEY);
        if ((answer ? hf_cache_value(answer) : hf_cache_method(cls, key)) != method) continue;
        // Caching the method may have replaced the table.
        if (!answer) entry = hf_cache_find(cls, (uintptr_t)key + from);
        if (is_watched) mirror_entry(cls, (uintptr_t)key, to ? NULL : (void *)hf_load_relaxed(&method->imp));
        hf_store_release(&entry->value, (void *)hf_load_relaxed(&method->imp));
        hf_store_release(&entry->key, (uintptr_t)key + to);
    }
}

void hf_caches_withhold(Class owner, Method method) {
    hf_store_relaxed(&hf_withheld_method, method);
    rewrite_entries(owner, method, 0, WITHHELD_KEY);
}

void hf_caches_change_imp(Class owner, Method changed) {
    bool withheld = changed == hf_load_relaxed(&hf_withheld_method);
    rewrite_entries(owner, changed, withheld ? WITHHELD_KEY : 0, 0);
    if (withheld) hf_store_release(&hf_withheld_method, NULL);
    invalidate_slots();
}

// Keys are names' texts, which all lie at the same distance from a multiple of 16. So the addition can be seen.
static bool is_stale(uintptr_t key) { return (key - offsetof(HfName, text)) & STALE_KEY; }

static void make_entries_stale(Class cls) {
    HfCacheTable *table = cls->info->cache_table;
    for (size_t index = 0; index < usable_entries(table->homes); index++) {
        uintptr_t key = hf_load_relaxed(&table->entries[index].key);
        if (!key || is_stale(key)) continue;
        mirror_entry(cls, key, NULL);
        hf_store_relaxed(&table->entries[index].key, key + STALE_KEY);
    }
}

void hf_caches_flush(Class top) {
    hf_shared_cache_clear();
    for (Class cls = top ? top : hf_class_first_root(); cls; cls = hf_class_next(cls, top, true)) {
        if (cls->info->cached_below && cls->info->cache_table) make_entries_stale(cls);
        cls->info->cached_below = false;
    }
    invalidate_slots();
}

void hf_caches_flush_if_filled(void) {
    if (any_is_filled) hf_caches_flush(Nil);
    any_is_filled = false;
}

void hf_cache_free(Class cls) {
    if (cls->info->cache_table) make_entries_stale(cls);
    size_t answers = cls->info->cache_table ? cls->info->cache_table->answers : 0;
    if (answers > FREE_ANSWERS) answer_budget += answers - FREE_ANSWERS;
    for (HfCacheTable *table = cls->info->cache_table, *next; table; table = next) {
        next = table->replaced;
        hf_free(table);
    }
    // Another class may get this address.
    hf_shared_cache_clear();
    invalidate_slots();
}
