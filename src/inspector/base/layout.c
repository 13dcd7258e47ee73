#include "inspector/base/layout.h"

#include "common/map.h"
#include "inspector/base/images.h"

#include <stdlib.h>

static Words property_attributes(Class cls) {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    Words attributes = {0};
    for (unsigned i = 0; i < count; i++)
        if (property_getAttributes(properties[i])) words_add(&attributes, property_getAttributes(properties[i]));
    free((void *)properties);
    return attributes;
}

static void add_ivars(Layout *layout, Class cls) {
    Words properties = property_attributes(cls);
    unsigned count;
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned ownership = runtime->ivar_ownership(ivars[i]);
        IvarFacts ivar = {.name = ivar_getName(ivars[i]),
                          .type = ivar_getTypeEncoding(ivars[i]),
                          .offset = (size_t)ivar_getOffset(ivars[i]),
                          .size = runtime->ivar_size(ivars[i]),
                          .ownership = ownership < OWNERSHIP_NONE ? (Ownership)ownership : OWNERSHIP_NONE};
        layout_add_ivar(layout, &ivar, &properties);
    }
    free((void *)ivars);
    free((void *)properties.items);
}

const Layout *layout_of(Class cls) { // NOLINT(misc-no-recursion)
    static Map known;
    if (!cls) return NULL;
    void **slot = map_slot(&known, (uintptr_t)cls);
    if (*slot) return *slot;
    const Layout *superclass = layout_of(class_getSuperclass(cls));
    Layout *layout = layout_create((uintptr_t)cls, class_getName(cls), image_origin((uintptr_t)cls), superclass);
    add_ivars(layout, cls);
    *slot = layout;
    return layout;
}
