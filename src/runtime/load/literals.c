#include "load/literals.h"
#include "base/memory.h"
#include "class/link.h"
#include "object/create.h"

void hf_literals_add(const void *first, const void *end, size_t stride) {
    // A library loads before the executable, which may define the class of its literals.
    static HfVector waiting;
    Class last = Nil;
    for (const char *literal = first; literal < (const char *)end; literal += stride) {
        Class cls = ((const struct objc_object *)(const void *)literal)->isa;
        if (cls && cls != last) hf_vector_append(&waiting, last = cls);
    }
    for (size_t index = waiting.count; index-- > 0;) {
        if (!hf_class_is_adopted(waiting.items[index])) continue;
        hf_class_allow_foreign_instances(waiting.items[index]);
        waiting.items[index] = waiting.items[--waiting.count];
    }
}
