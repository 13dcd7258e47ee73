#include "class/link.h"
#include "class/image.h"
#include "class/layout.h"
#include "dispatch/cache.h"
#include "model/object.h"
#include "model/traits.h"

void hf_class_init(Class cls, HfClassInfo *info, uint32_t flags) {
    cls->info = info;
    hf_store_relaxed(&cls->flags, flags);
    hf_store_relaxed(&cls->cache_mask, 0);
    hf_store_release(&cls->cache, &hf_empty_cache);
}

void hf_class_adopt(Class cls, Class meta, HfClassInfo *infos, const char *name, uint32_t flags) {
    infos[0].name = infos[1].name = name;
    infos[1].partner = cls;
    infos[1].instance_size = sizeof(struct objc_class);
    cls->isa = meta;
    hf_class_init(meta, &infos[1], HF_META | (flags & HF_DYNAMIC));
    hf_class_init(cls, &infos[0], flags);
}

static void attach_pair(Class cls, Class superclass) {
    Class meta = cls->isa;
    meta->isa = superclass ? superclass->isa->isa : meta;
    hf_class_attach(cls, superclass);
    hf_class_attach(meta, superclass ? superclass->isa : cls);
}

void hf_class_link(Class cls) {
    hf_place_ivars(cls);
    attach_pair(cls, hf_superclass(cls));
    hf_class_change_flags(cls->isa, 0, HF_LINKED);
    hf_class_change_flags(cls, 0, HF_LINKED);
}

static const char *path_of(const HfImage *image) { return image ? image->path : "a call at run time"; }

void hf_class_warn_of_twin(Class first, const HfImage *image) {
    // An executable that has the base classes linked in stands in for their shared library on purpose.
    if (image && strstr(image->path, "libholdfast-base.so")) return;
    hf_warn("class %s is defined twice, by %s and by %s; the name stands for the first. Rename one of them, or link it "
            "only once",
            hf_class_name(first), path_of(first->info->image), path_of(image));
}

void hf_class_publish(Class cls) {
    Class first = hf_class_named(hf_class_name(cls));
    if (first && !first->info->gives_up_name)
        hf_class_warn_of_twin(first, cls->info->image);
    else
        hf_class_list(cls);
}

void hf_class_move(Class cls, Class superclass) {
    Class meta = cls->isa;
    hf_class_detach(meta);
    hf_class_detach(cls);
    attach_pair(cls, superclass);
    for (Class below = meta; below; below = hf_class_next(below, meta, true)) hf_set_isa((id)below, meta->isa);
    hf_caches_flush(cls);
    hf_caches_flush(meta);
    hf_traits_refresh(cls);
}
