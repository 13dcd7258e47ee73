// Loads an image of Apple's ABI.
#include "load/apple.h"
#include "base/memory.h"
#include "class/ivar_layout.h"
#include "class/link.h"
#include "class/properties.h"
#include "class/protocols.h"
#include "class/publish.h"
#include "load/apple_members.h"
#include "load/literals.h"
#include "load/pending.h"
#include "load/start.h"
#include "model/image.h"
#include "model/method.h"

enum { IS_ROOT = 0x2, USES_ARC = 0x80, STRING_SIZE = 32 };

typedef struct {
    uint32_t flags, first_own_byte, instance_size;
    const uint8_t *strong_layout;
    const char *name;
    const HfAppleMethods *methods;
    const HfAppleProtocols *protocols;
    const HfAppleIvars *ivars;
    const uint8_t *weak_layout;
    const HfAppleProperties *properties;
} Description;

typedef struct CompiledClass {
    struct CompiledClass *isa;
    Class superclass;
    const void *cache, *unused;
    const Description *description;
} CompiledClass;

typedef struct {
    const char *name;
    Class cls;
    const HfAppleMethods *methods[2]; // [of the class]
    const HfAppleProtocols *protocols;
    const HfAppleProperties *properties[2];
} CompiledCategory;

// Every compiled class points at this. Nothing reads it.
HF_EXPORT const char _objc_empty_cache[16];

// An ivar is as strong or weak as its first word. Structures have no ownership of their own.
static void mark_ivars(Class cls, const uint8_t *layout, HfOwnership ownership) {
    const HfIvarList *list = cls->info->ivars;
    struct objc_ivar *ivar = cls->info->ivars->ivars;
    HfLayoutCursor cursor = hf_layout_cursor(cls, layout);
    for (size_t offset; hf_layout_next(&cursor, &offset);) {
        while (ivar < list->ivars + list->count && (size_t)*ivar->offset < offset) ivar++;
        if (ivar < list->ivars + list->count && (size_t)*ivar->offset == offset && ivar->type[0] != '{')
            ivar->ownership = ownership & 3U;
    }
}

static void find_ownership(Class cls, const Description *description) {
    HfClassInfo *info = cls->info;
    for (int32_t index = 0; description->flags & USES_ARC && index < info->ivars->count; index++)
        if (info->ivars->ivars[index].type[0] == '@') info->ivars->ivars[index].ownership = HF_OWNERSHIP_UNRETAINED;
    mark_ivars(cls, description->strong_layout, HF_OWNERSHIP_STRONG);
    mark_ivars(cls, description->weak_layout, HF_OWNERSHIP_WEAK);
    atomic_init(&info->layouts[false], description->strong_layout);
    atomic_init(&info->layouts[true], description->weak_layout);
}

// An unloaded class of the GNUstep ABI has its flags, 0 or 1, where one of this ABI has its description.
static bool is_as_compiled(const CompiledClass *compiled) {
    return !hf_class_is_adopted((Class)compiled) && (uintptr_t)compiled->description > 1;
}

// A class is missing if it is weakly imported and no image defines it, or if its superclass is missing. One of the
// second kind is never adopted, so later images can tell in the same way.
static bool is_missing(const CompiledClass *compiled) {
    for (; compiled; compiled = (const CompiledClass *)compiled->superclass)
        if (!is_as_compiled(compiled) || compiled->description->flags & IS_ROOT) return false;
    return true;
}

static void adopt(CompiledClass *compiled, const HfImage *image) {
    Class cls = (Class)compiled, meta = (Class)compiled->isa;
    const Description *description = compiled->description, *meta_description = compiled->isa->description;
    HfClassInfo *infos = hf_allocate_permanent(2 * sizeof *infos);
    infos->image = image;
    infos->ivars = hf_apple_ivars(description->ivars);
    infos->absolute_offsets = true;
    infos->data_end = description->first_own_byte;
    infos->instance_size = description->instance_size;
    hf_class_adopt(cls, meta, infos, description->name, 0);
    if (infos->ivars) find_ownership(cls, description);
    hf_class_push_methods(cls, hf_apple_methods(description->methods));
    hf_class_push_methods(meta, hf_apple_methods(meta_description->methods));
    hf_class_push_properties(cls, hf_apple_properties(description->properties));
    hf_class_push_properties(meta, hf_apple_properties(meta_description->properties));
    hf_class_push_protocols(cls, hf_apple_protocols(description->protocols));
    hf_pending_add_class(cls);
}

static void add_category(const CompiledCategory *compiled) {
    if (is_missing((const CompiledClass *)compiled->cls)) return;
    struct objc_category *category = hf_allocate_permanent(sizeof *category);
    category->name = compiled->name;
    category->protocols = hf_apple_protocols(compiled->protocols);
    for (size_t of_class = 0; of_class < 2; of_class++) {
        category->methods[of_class] = hf_apple_methods(compiled->methods[of_class]);
        category->properties[of_class] = hf_apple_properties(compiled->properties[of_class]);
    }
    hf_pending_add_category(category, compiled->cls);
}

// A sanitizer may leave gaps between the entries.
// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is a name to declare
#define EACH(entry, section)                                                                                           \
    for (void **entry = (section).first; entry < (section).end; entry++)                                               \
        if (*entry)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_empty(HfAppleSection section) { return section.first == section.end; }

static void read_sections(const HfAppleSections *sections, const HfImage *image) {
    HF_HOLD(HF_CLASS_LOCK);
    EACH(reference, sections->selector_references) *reference = sel_registerName(*reference);
    EACH(protocol, sections->protocols) hf_apple_protocol(*protocol);
    EACH(reference, sections->protocol_references) *reference = hf_apple_protocol(*reference);
    EACH(entry, sections->classes) {
        if (is_missing(*entry)) continue;
        if (!hf_class_is_adopted(*entry))
            adopt(*entry, image);
        else
            hf_class_warn_of_duplicate(*entry, image);
    }
    EACH(category, sections->categories) add_category(*category);
    hf_apple_selectors_publish();
}

void __holdfast_clear_missing_classes(const HfAppleSection *references) {
    EACH(reference, *references) {
        if (is_missing(*reference)) *reference = NULL;
    }
}

void __holdfast_load_apple(const HfAppleSections *sections, const void *inside) {
    read_sections(sections, hf_start_loading(inside));
    if (!is_empty(sections->selector_references) || !is_empty(sections->classes))
        hf_literals_expect_empty_collections();
    hf_literals_add((void *)sections->strings.first, (void *)sections->strings.end, STRING_SIZE);
    hf_pending_run(hf_literals_make_empty_collections);
}
