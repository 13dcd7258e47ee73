#include "model/class.h"
#include "model/unlinked.h"

HfNames hf_class_names = HF_NAMES_INITIALIZER;
_Atomic int hf_listed_classes;
static Class first_root;

void hf_class_require_linked(Class cls) {
    if (!hf_load_relaxed(&cls->cache) || !hf_class_is(cls, HF_LINKED)) hf_refuse_unlinked(cls);
}

static Class *first_sibling(Class superclass) { return superclass ? &superclass->info->first_subclass : &first_root; }

void hf_class_attach(Class cls, Class superclass) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    Class *first = first_sibling(superclass);
    cls->info->previous_sibling = Nil;
    cls->info->next_sibling = *first;
    if (*first) (*first)->info->previous_sibling = cls;
    *first = cls;
    hf_store_release(&cls->superclass, superclass);
}

void hf_class_detach(Class cls) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    Class previous = cls->info->previous_sibling, next = cls->info->next_sibling;
    *(previous ? &previous->info->next_sibling : first_sibling(hf_superclass(cls))) = next;
    if (next) next->info->previous_sibling = previous;
}

Class hf_class_first_root(void) { return first_root; }

static void set_name(const char *name, Class cls) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    hf_store_release(&hf_name_intern(&hf_class_names, name)->value, cls);
}

void hf_class_list(Class cls) {
    Class former = hf_class_named(hf_class_name(cls));
    if (former) hf_class_forget_names(former);
    set_name(hf_class_name(cls), cls);
    cls->info->listed = true;
    hf_store_relaxed(&hf_listed_classes, hf_load_relaxed(&hf_listed_classes) + 1);
}

void hf_class_add_alias(Class cls, const char *alias) {
    set_name(alias, cls);
    if (hf_load_relaxed(&cls->cache)) cls->info->has_aliases = true;
}

void hf_class_forget_names(Class cls) {
    if (cls->info->listed) {
        set_name(hf_class_name(cls), Nil);
        hf_store_relaxed(&hf_listed_classes, hf_load_relaxed(&hf_listed_classes) - 1);
        cls->info->listed = false;
    }
    size_t position = 0;
    for (HfName *name; cls->info->has_aliases && (name = hf_table_next(&hf_class_names.table, &position));)
        if (hf_load_relaxed(&name->value) == cls) hf_store_relaxed(&name->value, NULL);
}
