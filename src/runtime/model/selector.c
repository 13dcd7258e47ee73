#include "model/selector.h"
#include "base/lock.h"
#include "base/memory.h"
#include "model/encoding.h"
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

_Atomic bool hf_selectors_are_compared;
static HfNames names = HF_NAMES_INITIALIZER;
static Section *_Atomic sections;

_Static_assert(offsetof(HfName, self) == offsetof(struct objc_selector, name) &&
                   offsetof(HfName, null) == offsetof(struct objc_selector, types),
               "a name must be usable as a selector");

const char *hf_selector_intern(SEL selector) {
    const char *key = hf_name_intern(&names, hf_selector_name(selector))->text;
    hf_store_release(&selector->name, key);
    return key;
}

void hf_selectors_add(struct objc_selector *first, struct objc_selector *end) {
    HF_HOLD(&hf_locks[HF_LOCK_NAMES]);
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

static HF_NOINLINE BOOL have_same_key(SEL first, SEL second) {
    return hf_selector_key(first) == hf_selector_key(second);
}

BOOL sel_isEqual(SEL first, SEL second) {
    if (hf_unlikely(!first || !second)) return first == second;
    const char *a = hf_selector_name(first), *b = hf_selector_name(second);
    return a == b || (a[0] == b[0] && !(hf_name_at(a) && hf_name_at(b)) && have_same_key(first, second));
}

BOOL sel_isMapped(SEL selector) { return hf_is_selector(selector); }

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
