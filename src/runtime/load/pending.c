#include "load/pending.h"
#include "base/memory.h"
#include "class/category.h"
#include "class/link.h"
#include "class/publish.h"
#include "compat/foundation.h"
#include "dispatch/lookup.h"
#include <objc/hooks.h>
#include <objc/objc-arc.h>
#include <stdlib.h>

void (*_objc_load_callback)(Class cls, struct objc_category *category);

// A category takes two items: itself, and its class or null.
typedef struct {
    HfVector classes, categories;
} Work;

static Work waiting;

static Method load_method_in(HfMethodList *list) {
    for (int32_t index = 0; list && index < list->count; index++)
        if (hf_selector_is_named(list->methods[index].selector, "load")) return &list->methods[index];
    return NULL;
}

void hf_pending_add_class(Class cls) {
    hf_store_relaxed(&cls->info->load, load_method_in(cls->isa->info->methods));
    hf_vector_append(&waiting.classes, cls);
}

static void add_category(Work *work, const struct objc_category *category, Class cls) {
    hf_vector_append(&work->categories, category);
    hf_vector_append(&work->categories, cls);
}

void hf_pending_add_category(struct objc_category *category, Class cls) { add_category(&waiting, category, cls); }

static bool link_with_ancestors(Class cls, Work *done) {
    if (!hf_class_is_adopted(cls)) return false;
    if (hf_class_is(cls, HF_LINKED)) return true;
    if (hf_superclass(cls) && !link_with_ancestors(hf_superclass(cls), done)) return false;
    hf_class_link(cls);
    hf_class_publish(cls);
    hf_vector_append(&done->classes, cls);
    return true;
}

static void free_work(const Work *work) {
    free((void *)work->classes.items);
    free((void *)work->categories.items);
}

// Leaves in `done` the classes, superclasses first, and the categories that are now in place.
static void link_and_attach(Work *done) {
    HF_HOLD(HF_CLASS_LOCK);
    const Work work HF_ON_EXIT(free_work) = waiting;
    waiting = (Work){0};
    for (size_t index = 0; index < work.classes.count; index++)
        if (!link_with_ancestors(work.classes.items[index], done))
            hf_vector_append(&waiting.classes, work.classes.items[index]);
    for (size_t index = 0; index < work.categories.count; index += 2) {
        const struct objc_category *category = work.categories.items[index];
        Class given = work.categories.items[index + 1], cls = given ? given : hf_class_named(category->class_name);
        bool ready = cls && hf_class_is_adopted(cls) && hf_class_is(cls, HF_LINKED);
        if (ready) hf_category_attach(category, cls);
        add_category(ready ? done : &waiting, category, ready ? cls : given);
    }
}

static void pop_pool(void *const *pool) { objc_autoreleasePoolPop(*pool); }

// A plain call, which does not set off +initialize.
static void call_load(Class cls, Method method) {
    if (!method) return;
    void *const pool HF_ON_EXIT(pop_pool) = objc_autoreleasePoolPush();
    ((void (*)(Class, SEL))(HfFunction)hf_method_imp(method))(cls, method_getName(method));
}

// An ancestor can still be waiting for its turn if a +load has opened a library.
static void load_with_ancestors(Class cls) {
    if (!cls) return;
    load_with_ancestors(hf_superclass(cls));
    call_load(cls, atomic_exchange_explicit(&cls->info->load, NULL, memory_order_relaxed));
}

void hf_pending_run(void) {
    Work done HF_ON_EXIT(free_work) = {0};
    link_and_attach(&done);
    if (done.classes.count) hf_foundation_adapt();
    for (size_t index = 0; index < done.classes.count; index++) {
        Class cls = done.classes.items[index];
        if (_objc_load_callback) _objc_load_callback(cls, NULL);
        if (hf_load_relaxed(&cls->info->load)) load_with_ancestors(cls);
    }
    for (size_t index = 0; index < done.categories.count; index += 2) {
        struct objc_category *category = done.categories.items[index];
        Class cls = done.categories.items[index + 1];
        if (_objc_load_callback) _objc_load_callback(cls, category);
        Method load = load_method_in(category->methods[true]);
        if (load) load_with_ancestors(cls);
        call_load(cls, load);
    }
}
