#include "load/literals.h"
#include "base/memory.h"
#include "class/link.h"
#include "dispatch/lookup.h"
#include "load/pending.h"
#include "object/create.h"
#include <objc/objc-arc.h>

void hf_literals_add(const void *first, const void *end, size_t stride) {
    // A library loads before the executable, which may define the class of its literals.
    static HfVector waiting;
    Class last = Nil;
    for (const char *literal = first; literal < (const char *)end; literal += stride) {
        Class cls = ((const struct objc_object *)(const void *)literal)->isa;
        if (!cls || cls == last) continue;
        hf_vector_append(&waiting, cls);
        last = cls;
    }
    for (size_t index = waiting.count; index-- > 0;) {
        if (!hf_class_is_adopted(waiting.items[index])) continue;
        hf_class_allow_headerless_instances(waiting.items[index]);
        waiting.items[index] = waiting.items[--waiting.count];
    }
}

// Weak, so that a Foundation can have its own.
HF_EXPORT __attribute__((weak)) id __NSArray0__, __NSDictionary0__;

static bool expects_empty_collections;

void hf_literals_expect_empty_collections(void) { expects_empty_collections = true; }

// `factory` is the method that a literal with elements calls. All its arguments, at most three, are zero here.
static void make_empty(id *variable, const char *class_name, SEL factory) {
    Class cls = hf_class_named(class_name);
    if (*variable || !cls || !hf_find_method(cls->isa, factory)) return;
    hf_pending_load_early(cls);
    void *pool = objc_autoreleasePoolPush();
    id (*method)(Class, SEL, size_t, size_t, size_t) = (void *)objc_msg_lookup((id)cls, factory);
    id collection = method(cls, factory, 0, 0, 0);
    *variable = objc_retain(collection);
    objc_autoreleasePoolPop(pool);
}

void hf_literals_make_empty_collections(void) {
    if (!expects_empty_collections) return;
    make_empty(&__NSArray0__, "NSArray", HF_MESSAGE("arrayWithObjects:count:"));
    make_empty(&__NSDictionary0__, "NSDictionary", HF_MESSAGE("dictionaryWithObjects:forKeys:count:"));
}
