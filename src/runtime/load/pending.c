#include "load/pending.h"
#include "base/memory.h"
#include "base/reentry.h"
#include "class/category.h"
#include "class/link.h"
#include "class/publish.h"
#include "compat/foundation.h"
#include "dispatch/lookup.h"
#include "model/unlinked.h"
#include <objc/hooks.h>
#include <objc/objc-arc.h>

void (*_objc_load_callback)(Class cls, struct objc_category *category);

// In a vector of categories, each takes two items: itself, and its class or null.
typedef struct {
    struct objc_category *category;
    Class cls;
} Attachment;

static size_t attachment_count(const HfVector *categories) { return categories->count / 2; }

static Attachment attachment_at(const HfVector *categories, size_t index) {
    return (Attachment){categories->items[2 * index], categories->items[2 * index + 1]};
}

static void append_attachment(HfVector *categories, Attachment attachment) {
    hf_vector_append(categories, attachment.category);
    hf_vector_append(categories, attachment.cls);
}

// Those whose class is not linked yet. Under HF_LOCK_CLASSES.
static HfVector unattached_categories;

// The classes, superclasses first, and the categories that one thread has put in place, and whose +load it has to call.
typedef struct {
    HfCall call; // first, so that a nested run can find the rest from it
    HfVector classes, categories;
} Run;

static Method load_method_in(HfMethodList *list) {
    for (int32_t index = 0; list && index < list->count; index++)
        if (hf_selector_is_named(list->methods[index].selector, "load")) return &list->methods[index];
    return NULL;
}

void hf_pending_add_class(Class cls) {
    hf_store_relaxed(&cls->info->load, load_method_in(cls->isa->info->methods));
    hf_vector_append(&hf_unlinked_classes, cls);
}

void hf_pending_add_category(struct objc_category *category, Class cls) {
    append_attachment(&unattached_categories, (Attachment){category, cls});
}

static bool link_with_ancestors(Class cls, Run *run) {
    if (!hf_class_is_adopted(cls)) return false;
    if (hf_class_is(cls, HF_LINKED)) return true;
    if (hf_superclass(cls) && !link_with_ancestors(hf_superclass(cls), run)) return false;
    hf_class_link(cls);
    hf_class_publish(cls);
    hf_vector_append(&run->classes, cls);
    return true;
}

static void free_vector(const HfVector *vector) { hf_free((void *)vector->items); }

static void link_classes(Run *run) {
    const HfVector classes HF_ON_EXIT(free_vector) = hf_unlinked_classes;
    hf_unlinked_classes = (HfVector){0};
    for (size_t index = 0; index < classes.count; index++)
        if (!link_with_ancestors(classes.items[index], run))
            hf_vector_append(&hf_unlinked_classes, classes.items[index]);
}

static void attach_categories(Run *run) {
    const HfVector categories HF_ON_EXIT(free_vector) = unattached_categories;
    unattached_categories = (HfVector){0};
    for (size_t index = 0; index < attachment_count(&categories); index++) {
        Attachment attachment = attachment_at(&categories, index);
        Class cls = attachment.cls ? attachment.cls : hf_class_named(attachment.category->class_name);
        if (cls && hf_class_is_adopted(cls) && hf_class_is(cls, HF_LINKED)) {
            hf_category_attach(attachment.category, cls);
            append_attachment(&run->categories, (Attachment){attachment.category, cls});
        } else {
            append_attachment(&unattached_categories, attachment);
        }
    }
}

// The debuggers' script keeps a breakpoint here, to learn where the new classes' ivars are.
HF_NOINLINE static void hf_classes_were_linked(void) { __asm__ volatile("" ::: "memory"); }

// The callback is never put off, because NSBundle learns a bundle's classes from it while dlopen runs.
static void put_in_place(Run *run) {
    const size_t first_class = run->classes.count, first_category = attachment_count(&run->categories);
    {
        HF_HOLD(HF_CLASS_LOCK);
        link_classes(run);
        attach_categories(run);
    }
    hf_classes_were_linked();
    const size_t class_end = run->classes.count, category_end = attachment_count(&run->categories);
    for (size_t index = first_class; index < class_end; index++) hf_foundation_adapt(run->classes.items[index]);
    for (size_t index = first_class; index < class_end && _objc_load_callback; index++)
        _objc_load_callback(run->classes.items[index], NULL);
    for (size_t index = first_category; index < category_end && _objc_load_callback; index++) {
        Attachment attachment = attachment_at(&run->categories, index);
        _objc_load_callback(attachment.cls, attachment.category);
    }
}

static void pop_pool(void *const *pool) { objc_autoreleasePoolPop(*pool); }

// A plain call, which does not set off +initialize.
static void call_load(Class cls, Method method) {
    if (!method) return;
    void *const pool HF_ON_EXIT(pop_pool) = objc_autoreleasePoolPush();
    ((void (*)(Class, SEL))(HfFunction)hf_method_imp(method))(cls, hf_selector_untyped(method->selector));
}

// An ancestor can still be waiting if an earlier +load threw, or if its image is being loaded by another thread.
void hf_pending_load_early(Class cls) {
    if (!cls) return;
    hf_pending_load_early(hf_superclass(cls));
    call_load(cls, atomic_exchange_explicit(&cls->info->load, NULL, memory_order_relaxed));
}

// Any +load may add to both vectors. A waiting class always goes before a waiting category.
static void call_loads(const Run *run) {
    size_t next_class = 0, next_category = 0;
    for (;;) {
        if (next_class < run->classes.count) {
            Class cls = run->classes.items[next_class++];
            if (hf_load_relaxed(&cls->info->load)) hf_pending_load_early(cls);
        } else if (next_category < attachment_count(&run->categories)) {
            Attachment attachment = attachment_at(&run->categories, next_category++);
            Method load = load_method_in(attachment.category->methods[true]);
            if (load) hf_pending_load_early(attachment.cls);
            call_load(attachment.cls, load);
        } else {
            return;
        }
    }
}

static void end_run(const Run *run) {
    hf_call_end(&run->call);
    free_vector(&run->classes);
    free_vector(&run->categories);
}

void hf_pending_run(void (*before_loads)(void)) {
    const HfCall call = {.subject = &unattached_categories, .name = "load"};
    Run *outer = (Run *)hf_call_find(call.subject, call.name);
    if (outer) {
        put_in_place(outer);
        if (before_loads) before_loads();
        return;
    }
    Run run HF_ON_EXIT(end_run) = {.call = call};
    hf_call_begin(&run.call);
    put_in_place(&run);
    if (before_loads) before_loads();
    call_loads(&run);
}
