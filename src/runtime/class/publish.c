#include "class/publish.h"
#include "class/methods.h"
#include "model/image.h"
#include <objc/developer.h>

static bool replaces_classes;

void objc_setDeveloperMode_np(enum objc_developer_mode_np mode) {
    HF_HOLD(HF_CLASS_LOCK);
    replaces_classes = mode == objc_developer_mode_developer;
}

static const char *path_of(const HfImage *image) { return image ? image->path : "a call at run time"; }

void hf_class_warn_of_duplicate(Class first, const HfImage *image) {
    // An executable that has the base classes linked in stands in for their shared library on purpose.
    if (image && strstr(image->path, "libholdfast-base.so")) return;
    hf_warn("class %s is defined twice, by %s and by %s; the name stands for the first. Rename one of them, or link it "
            "only once",
            hf_class_name(first), path_of(first->info->image), path_of(image));
}

static bool have_same_ivars(Class first, Class second) {
    const HfIvarList *a = first->info->ivars, *b = second->info->ivars;
    int32_t count = a ? a->count : 0;
    if (hf_superclass(first) != hf_superclass(second) || count != (b ? b->count : 0)) return false;
    for (int32_t index = 0; index < count; index++) {
        const struct objc_ivar *x = &a->ivars[index], *y = &b->ivars[index];
        if (*x->offset != *y->offset || x->size != y->size || x->ownership != y->ownership ||
            !hf_same_text(x->name, y->name) || !hf_same_text(x->type, y->type))
            return false;
    }
    return true;
}

void hf_class_publish(Class cls) {
    Class first = hf_class_named(hf_class_name(cls));
    if (!first || first->info->gives_up_name || (replaces_classes && !have_same_ivars(first, cls))) {
        hf_class_list(cls);
    } else if (replaces_classes) {
        hf_class_add_methods(first, hf_methods_copy(cls));
        hf_class_add_methods(first->isa, hf_methods_copy(cls->isa));
    } else {
        hf_class_warn_of_duplicate(first, cls->info->image);
    }
}
