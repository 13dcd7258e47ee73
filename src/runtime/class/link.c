#include "class/link.h"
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
