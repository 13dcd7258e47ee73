#include "model/method.h"
#include "base/memory.h"

// An index interns the name of every method, which costs about as much as this many plain searches. Most classes of a
// large program are never searched that often.
enum { SEARCHES_BEFORE_INDEX = 32, LEAST_INDEXED_METHODS = 8 };

// A list's header is the size of a method, and this lies where a method has the top half of its selector's address.
#define LIST_MARK UINT32_MAX

static void index_method(HfTable *index, Method method, bool overrides) {
    const char *key = hf_selector_key(method->selector);
    Method existing = hf_table_find(index, key);
    if (existing && !overrides) return;
    if (existing) hf_table_remove(index, (uintptr_t)key, existing);
    hf_table_insert(index, (uintptr_t)key, method);
}

// The class gets the index only once it is complete, since a fork may pass while the table grows.
static void build_index(HfClassInfo *info) {
    HfTable *index = hf_allocate(sizeof *index);
    for (HfMethodList *list = info->methods; list; list = list->next)
        for (int32_t at = 0; at < list->count; at++) index_method(index, &list->methods[at], false);
    info->method_index = index;
}

// The first two bytes of a name, which turn most candidates down.
HF_INLINE uint16_t prefix_of(const char *name) {
    uint16_t prefix;
    memcpy(&prefix, name, sizeof prefix);
    return prefix;
}

// Even an empty name has two bytes, because it can only be an interned one.
static Method scan(const HfClassInfo *info, const char *key, size_t *compared) {
    uint16_t prefix = prefix_of(key);
    for (HfMethodList *list = info->methods; list; list = list->next) {
        *compared += (size_t)list->count;
        for (Method method = list->methods, end = method + list->count; method < end; method++) {
            const char *name = hf_selector_name(method->selector);
            if (hf_unlikely(prefix_of(name) == prefix) &&
                (name == key || (!hf_name_at(name) && strcmp(name, key) == 0)))
                return method;
        }
    }
    return NULL;
}

Method hf_class_own_method(Class cls, const char *key) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    HfClassInfo *info = cls->info;
    if (info->method_index) return hf_table_find(info->method_index, key);
    size_t compared = 0;
    Method method = scan(info, key, &compared);
    if (compared >= LEAST_INDEXED_METHODS && ++info->searches == SEARCHES_BEFORE_INDEX) build_index(info);
    return method;
}

Method hf_class_inherited_method(Class cls, const char *key) {
    Method method = NULL;
    for (; cls && !method; cls = hf_superclass(cls)) method = hf_class_own_method(cls, key);
    return method;
}

void hf_class_push_methods(Class cls, HfMethodList *list) {
    if (!list) return;
    HfClassInfo *info = cls->info;
    list->mark = LIST_MARK;
    list->owner = cls;
    list->next = info->methods;
    hf_store_release(&info->methods, list);
    for (int32_t at = list->count; info->method_index && at-- > 0;)
        index_method(info->method_index, &list->methods[at], true);
}

HfMethodList *hf_method_list_create(size_t count) {
    HfMethodList *list = hf_allocate(sizeof *list + count * sizeof *list->methods);
    list->count = (int32_t)count;
    return list;
}

Class hf_method_owner(Method method) {
    for (const char *place = (const char *)(method - 1);; place -= sizeof *method) {
        // The word may be a method's, so it is read as bytes.
        uint32_t mark;
        memcpy(&mark, place + offsetof(HfMethodList, mark), sizeof mark);
        if (mark == LIST_MARK) return ((const HfMethodList *)place)->owner;
    }
}

void hf_class_drop_method_index(Class cls) {
    HfClassInfo *info = cls->info;
    HfTable *index = info->method_index;
    info->method_index = NULL;
    info->searches = 0;
    if (index) hf_table_clear(index);
    hf_free(index);
}
