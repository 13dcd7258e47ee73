// Reflection on images.
#include "model/image.h"
#include "base/memory.h"
#include <dlfcn.h>
#include <link.h>
#include <objc/blocks_private.h>
#include <stdlib.h>

// Weak, so that a static executable does not drag the dynamic linker in.
#pragma weak dlinfo

static BOOL own_image_name(Class cls, const char **name) {
    const HfImage *image = hf_class_nonmeta(cls)->info->image;
    *name = image ? image->path : NULL;
    return image != NULL;
}

static _Atomic objc_hook_getImageName image_name_hook = own_image_name;

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *outPrevious) {
    HF_HOLD(HF_CLASS_LOCK);
    *outPrevious = hf_load_relaxed(&image_name_hook);
    hf_store_release(&image_name_hook, hook);
}

const char *class_getImageName(Class cls) {
    const char *name = NULL;
    return cls && hf_load_acquire(&image_name_hook)(cls, &name) ? name : NULL;
}

const char **objc_copyImageNames(unsigned *outCount) {
    HfVector names = {0};
    for (const HfImage *image = hf_first_image(); image; image = image->next) hf_vector_append(&names, image->path);
    return (const char **)hf_vector_finish(&names, outCount);
}

const char **objc_copyClassNamesForImage(const char *image, unsigned *outCount) {
    HfVector names = {0};
    Class *classes = image ? objc_copyClassList(NULL) : NULL;
    for (Class *cls = classes; cls && *cls; cls++)
        if ((*cls)->info->image && strcmp((*cls)->info->image->path, image) == 0)
            hf_vector_append(&names, hf_class_name(*cls));
    free((void *)classes);
    return (const char **)hf_vector_finish(&names, outCount);
}

static bool passes_filters(Class cls, const char *prefix, Protocol *protocol, Class ancestor) {
    if (prefix && strncmp(hf_class_name(cls), prefix, strlen(prefix)) != 0) return false;
    bool conforms = !protocol, descends = !ancestor;
    for (; cls && !(conforms && descends); cls = hf_superclass(cls)) {
        conforms = conforms || class_conformsToProtocol(cls, protocol);
        descends = descends || hf_superclass(cls) == ancestor;
    }
    return conforms && descends;
}

static const void *address_in(const void *handle) {
    const struct link_map *map = NULL;
    if (!dlinfo || dlinfo((void *)handle, RTLD_DI_LINKMAP, (void *)&map))
        hf_fatal("objc_enumerateClasses was given %p, which is not a handle from dlopen", handle);
    return map->l_ld;
}

static void free_classes(Class *const *classes) { free((void *)*classes); }

void objc_enumerateClasses(const void *image, const char *namePrefix, Protocol *conformingTo, Class subclassing,
                           void *block) {
    const HfImage *wanted = NULL;
    if (image != OBJC_DYNAMIC_CLASSES) {
        wanted = hf_image_at(image ? address_in(image) : __builtin_return_address(0));
        if (!wanted) return;
    }
    void (*invoke)(void *, Class, BOOL *) = (void (*)(void *, Class, BOOL *))((struct Block_layout *)block)->invoke;
    Class *const classes HF_ON_EXIT(free_classes) = objc_copyClassList(NULL);
    BOOL stop = NO;
    for (Class *cls = classes; cls && *cls && !stop; cls++) {
        bool is_in_image = wanted ? (*cls)->info->image == wanted : hf_class_is(*cls, HF_DYNAMIC);
        if (is_in_image && passes_filters(*cls, namePrefix, conformingTo, subclassing)) invoke(block, *cls, &stop);
    }
}
