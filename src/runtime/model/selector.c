#include "model/selector.h"
#include "base/lock.h"
#include "base/memory.h"
#include "model/encoding.h"
#include "model/image.h"
#include "model/offsets.h"

// A name's value is its list of typed selectors, newest first. The lists only grow, so reading one takes no lock.
typedef struct TypedSelector {
    struct objc_selector selector;
    struct TypedSelector *next;
    char types[];
} TypedSelector;

typedef struct Section {
    struct objc_selector *first, *end;
    struct Section *next;
    _Atomic bool indexed; // its names and types are all in the table
} Section;

typedef struct TypedImage {
    const HfImage *image;
    const struct TypedImage *next;
} TypedImage;

static HfNames names = HF_NAMES_INITIALIZER;
static Section *_Atomic sections;
// The images that the plug-in compiled, and the rest of those that have records.
static HfTable images_with_slots;
static const TypedImage *_Atomic typed_images;

_Static_assert(offsetof(HfName, self) == offsetof(struct objc_selector, name) &&
                   offsetof(HfName, null) == offsetof(struct objc_selector, types),
               "a name must be usable as a selector");

const char *hf_selector_intern(SEL selector) {
    const char *key = hf_name_intern(&names, hf_selector_name(selector))->text;
    hf_store_release(&selector->name, key);
    return key;
}

void hf_selectors_fill_slots(const HfImage *image, SEL *first, SEL *end) {
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    hf_table_reserve(&names.table, (size_t)(end - first));
    for (SEL *slot = first; slot < end; slot++) *slot = (SEL)hf_name_intern_locked(&names, hf_selector_name(*slot));
    hf_table_insert(&images_with_slots, (uintptr_t)image, (void *)image);
}

// The plug-in passes each use of `_cmd` through this.
HF_EXPORT SEL __holdfast_registered_selector(SEL selector);

SEL __holdfast_registered_selector(SEL selector) {
    if (hf_unlikely(!selector)) return NULL;
    // Only the registered selector is followed by its own text.
    if (hf_likely(hf_selector_name(selector) == ((const HfName *)selector)->text)) return selector;
    return hf_selector_untyped(selector);
}

bool hf_code_has_typed_selectors(const void *address) {
    for (const TypedImage *typed = hf_load_acquire(&typed_images); typed; typed = typed->next)
        if (hf_image_holds(typed->image, address)) return true;
    return false;
}

static void note_typed_image(const HfImage *image) {
    TypedImage *typed = hf_allocate_permanent(sizeof *typed);
    typed->image = image;
    typed->next = hf_load_relaxed(&typed_images);
    hf_store_release(&typed_images, typed);
}

void hf_selectors_add(struct objc_selector *first, struct objc_selector *end) {
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    // The records that the loader makes for Apple's ABI lie in no image.
    const HfImage *image = hf_image_at(first);
    if (image && !hf_table_find(&images_with_slots, image)) note_typed_image(image);

    Section *section = hf_allocate_permanent(sizeof *section);
    section->first = first;
    section->end = end;
    section->next = hf_load_relaxed(&sections);
    hf_store_release(&sections, section);
}

bool hf_is_selector(const void *pointer) {
    if (!pointer || ((uintptr_t)pointer & HF_TAG_MASK)) return false;
    if (hf_name_at(hf_selector_name((SEL)pointer))) return true;
    for (const Section *section = hf_load_acquire(&sections); section; section = section->next)
        if ((uintptr_t)pointer >= (uintptr_t)section->first && (uintptr_t)pointer < (uintptr_t)section->end)
            return true;
    return false;
}

static TypedSelector *first_typed(HfName *name) { return name ? hf_load_acquire(&name->value) : NULL; }

static SEL find_typed(HfName *name, const char *types) {
    for (TypedSelector *typed = first_typed(name); typed; typed = typed->next)
        if (strcmp(typed->types, types) == 0) return &typed->selector;
    return NULL;
}

SEL sel_registerTypedName_np(const char *name, const char *types) {
    if (!name) return NULL;
    HfName *known = hf_name_intern(&names, name);
    if (!types) return (SEL)known;
    SEL selector = find_typed(known, types);
    if (selector) return selector;

    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
    selector = find_typed(known, types);
    if (selector) return selector;
    size_t size = strlen(types) + 1;
    TypedSelector *typed = hf_allocate_permanent(sizeof *typed + size);
    atomic_init(&typed->selector.name, known->text);
    typed->selector.types = memcpy(typed->types, types, size);
    typed->next = first_typed(known);
    hf_store_release(&known->value, typed);
    return &typed->selector;
}

SEL sel_registerName(const char *name) { return name ? (SEL)hf_name_intern(&names, name) : NULL; }
SEL sel_getUid(const char *name) __attribute__((alias("sel_registerName")));

const char *sel_getName(SEL selector) { return selector ? hf_selector_name(selector) : "<null selector>"; }
const char *sel_getType_np(SEL selector) { return selector ? selector->types : NULL; }

static HF_NOINLINE bool have_same_key(SEL first, SEL second) {
    return hf_selector_key(first) == hf_selector_key(second);
}

BOOL sel_isEqual(SEL first, SEL second) {
    if (hf_unlikely(!first || !second)) return (BOOL)(first == second);
    const char *first_name = hf_selector_name(first), *second_name = hf_selector_name(second);
    if (first_name == second_name) return YES;
    if (first_name[0] != second_name[0]) return NO;
    bool both_interned = hf_name_at(first_name) && hf_name_at(second_name);
    if (both_interned) return NO;
    return (BOOL)have_same_key(first, second);
}

BOOL sel_isMapped(SEL selector) { return (BOOL)hf_is_selector(selector); }

// Only a question about all the types of a name needs every image's records in the table.
static TypedSelector *all_typed(const char *name) {
    for (Section *section = hf_load_acquire(&sections); section; section = section->next) {
        if (hf_load_acquire(&section->indexed)) continue;
        for (SEL selector = section->first; selector < section->end; selector++)
            if (selector->types) sel_registerTypedName_np(hf_selector_name(selector), selector->types);
        hf_store_release(&section->indexed, true);
    }
    return first_typed(name ? hf_name_find(&names, name) : NULL);
}

// GNUstep Base registers a method's types again with offsets of its own, and forwards only a name that has one type.
static TypedSelector *skip_repeats(TypedSelector *typed) {
    for (; typed; typed = typed->next) {
        const TypedSelector *older = typed->next;
        while (older && !hf_encoding_equivalent(typed->types, older->types)) older = older->next;
        if (!older) break;
    }
    return typed;
}

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity) {
    unsigned count = 0;
    for (TypedSelector *typed = skip_repeats(all_typed(name)); typed; typed = skip_repeats(typed->next), count++)
        if (types && count < capacity) types[count] = typed->types;
    return count;
}

unsigned sel_copyTypedSelectors_np(const char *name, SEL *const selectors, unsigned capacity) {
    unsigned count = 0;
    for (TypedSelector *typed = skip_repeats(all_typed(name)); typed; typed = skip_repeats(typed->next), count++)
        if (selectors && count < capacity) selectors[count] = &typed->selector;
    return count;
}
