#include "inspector/base/runtime.h"

#include "inspector/base/images.h"

const HfServices *runtime;

static bool is_private(Class cls) { return is_private_class(class_getName(cls), image_origin((uintptr_t)cls)); }

const char *public_name(Class cls) {
    if (is_block_class(cls)) return "block";
    Class shown = cls;
    while (shown && is_private(shown)) shown = class_getSuperclass(shown);
    return class_getName(shown && class_getSuperclass(shown) ? shown : cls);
}
