#include "model/traits.h"
#include "model/object.h"

enum {
    RETAIN = 1 << 0,
    RELEASE = 1 << 1,
    AUTORELEASE = 1 << 2,
    RETAIN_WEAK = 1 << 3,
    ALLOWS_WEAK = 1 << 4,
    MARKS_DEFAULT_COUNTING = 1 << 5,
    INIT = 1 << 6,
    ALLOC = 1 << 7,
    ALLOC_WITH_ZONE = 1 << 8,
    MARKS_DEFAULT_ALLOCATION = 1 << 9,
    CONSTRUCT = 1 << 10,
    DESTRUCT = 1 << 11,
    DEALLOC = 1 << 12,
    CLASS_COUNTING = 1 << 13,
    NEW = 1 << 14,

    COUNTING = RETAIN | RELEASE | AUTORELEASE | RETAIN_WEAK | ALLOWS_WEAK | CLASS_COUNTING,
    ALLOCATION = INIT | ALLOC | ALLOC_WITH_ZONE | NEW,
};

static const struct {
    const char *name;
    bool of_class;
    HfSpecials bit;
} specials[] = {
    {"retain", false, RETAIN},
    {"release", false, RELEASE},
    {"autorelease", false, AUTORELEASE},
    {"retainWeakReference", false, RETAIN_WEAK},
    {"allowsWeakReference", false, ALLOWS_WEAK},
    {"_ARCCompliantRetainRelease", false, MARKS_DEFAULT_COUNTING},
    {"init", false, INIT},
    {"new", true, NEW},
    {"alloc", true, ALLOC},
    {"allocWithZone:", true, ALLOC_WITH_ZONE},
    {"_TrivialAllocInit", true, MARKS_DEFAULT_ALLOCATION},
    {".cxx_construct", false, CONSTRUCT},
    {".cxx_destruct", false, DESTRUCT},
    {"dealloc", false, DEALLOC},
    {"retain", true, CLASS_COUNTING},
    {"release", true, CLASS_COUNTING},
    {"autorelease", true, CLASS_COUNTING},
};

static HF_NOINLINE HfSpecials search_specials(const char *name, bool of_class) {
    for (size_t index = 0; index < HF_COUNT_OF(specials); index++)
        if (of_class == specials[index].of_class && hf_same_text(name, specials[index].name))
            return specials[index].bit;
    return 0;
}

void hf_traits_each_special(void (*visit)(const char *name)) {
    for (size_t index = 0; index < HF_COUNT_OF(specials); index++) visit(specials[index].name);
}

// Most names are turned down by their first letter.
HF_INLINE HfSpecials special_named(const char *name, bool of_class) {
    uint64_t initials = 0;
#pragma GCC unroll 16 // which makes it a constant
    for (size_t index = 0; index < HF_COUNT_OF(specials); index++)
        initials |= (uint64_t)1 << specials[index].name[0] % 64;
    return hf_unlikely(initials >> (uint8_t)name[0] % 64 & 1) ? search_specials(name, of_class) : 0;
}

// Also notes the class's constructor and destructor.
static HfSpecials own_specials(Class cls, bool of_class) {
    HfSpecials found = 0;
    for (HfMethodList *list = cls->info->methods; list; list = list->next) {
        for (Method method = list->methods, end = method + list->count; method < end; method++) {
            HfSpecials special = special_named(hf_selector_name(method->selector), of_class) & ~found;
            if (!special) continue;
            if (special & CONSTRUCT) hf_store_release(&cls->info->constructor, method);
            if (special & DESTRUCT) hf_store_release(&cls->info->destructor, method);
            found |= special;
        }
    }
    return found;
}

static void find_specials(Class cls) {
    HfClassInfo *info = cls->info;
    HfSpecials own = own_specials(cls, false);
    if (!hf_class_is(cls, HF_HIDDEN_CLASS)) own |= own_specials(cls->isa, true);
    unsigned defaults =
        (own & MARKS_DEFAULT_COUNTING ? COUNTING : 0) | (own & MARKS_DEFAULT_ALLOCATION ? ALLOCATION : 0);
    info->defined = own;
    info->custom = (HfSpecials)(own & ~(defaults & ~(unsigned)info->replaced));
    Class superclass = hf_superclass(cls);
    if (superclass) {
        info->defined |= superclass->info->defined;
        info->custom |= superclass->info->custom & ~own;
    }
    // Changes to another class's metaclass are not reported for this one, so it gets every such message.
    if (!hf_class_is(cls, HF_HIDDEN_CLASS) && cls->isa->info->partner != cls)
        info->custom |= ALLOC | ALLOC_WITH_ZONE | NEW;
}

static uint32_t counting_flags(const HfClassInfo *info, uint32_t flags) {
    uint32_t custom = 0;
    if (!(flags & HF_FIXED_COUNTING)) {
        if (info->custom & (RETAIN | RELEASE)) custom |= HF_CUSTOM_COUNT;
        if (info->custom & AUTORELEASE) custom |= HF_CUSTOM_AUTORELEASE;
        if (info->custom & (RETAIN_WEAK | ALLOWS_WEAK)) custom |= HF_CUSTOM_WEAK;
    }
    // A root class without -retain is counted by the runtime too, but nothing says where its instances come from.
    bool has_header = (info->defined & RETAIN) && !(flags & (HF_IMMORTAL | HF_HEADERLESS_INSTANCES));
    // The last release on the fast path sends -dealloc without asking whether there is one.
    bool fast = !custom && has_header && (info->defined & DEALLOC) && !hf_checkers.slow_paths;
    uint32_t instance_flags = fast ? HF_FAST_COUNT | HF_INLINE_COUNT : custom;
    return instance_flags | (info->custom & CLASS_COUNTING ? HF_CUSTOM_CLASS_COUNT : 0);
}

static bool is_default(const HfClassInfo *info, unsigned special) { return info->defined & ~info->custom & special; }

static uint32_t creation_flags(const HfClassInfo *info, uint32_t flags) {
    uint32_t derived = 0;
    if (info->defined & CONSTRUCT) derived |= HF_HAS_CONSTRUCTORS;
    if (info->defined & DESTRUCT) derived |= HF_HAS_DESTRUCTORS;
    if (is_default(info, INIT)) derived |= HF_TRIVIAL_INIT;
    if (is_default(info, NEW)) derived |= HF_TRIVIAL_NEW;
    if (is_default(info, ALLOC) && !(info->custom & ALLOC_WITH_ZONE)) derived |= HF_TRIVIAL_ALLOC;
    size_t size_class = hf_size_class(info->instance_size, (size_t)1 << info->log2_alignment);
    if (!size_class || (derived & HF_HAS_CONSTRUCTORS) || hf_checkers.memory || hf_checkers.slow_paths) return derived;
    derived |= HF_FAST_CREATE | (uint32_t)size_class << HF_SIZE_CLASS_SHIFT;
    if ((flags & HF_READY) && (derived & HF_TRIVIAL_ALLOC)) derived |= HF_FAST_ALLOC;
    return derived;
}

// One store replaces all the derived flags, so that a thread in a fast path never sees them half made.
static void store_flags(Class cls) {
    uint32_t flags = hf_class_flags(cls), derived = HF_PREPARED;
    if (!(flags & HF_META)) derived |= counting_flags(cls->info, flags) | creation_flags(cls->info, flags);
    hf_class_change_flags(cls, ~(uint32_t)(HF_PREPARED - 1), derived);
}

static void derive(Class cls) {
    if (!hf_class_is(cls, HF_META)) {
        Class superclass = hf_superclass(cls);
        if (superclass && !hf_class_is(superclass, HF_PREPARED)) derive(superclass);
        // A hidden class has the instances of its superclass, wherever those live.
        uint32_t inherited = HF_IMMORTAL | (hf_class_is(cls, HF_HIDDEN_CLASS) ? HF_HEADERLESS_INSTANCES : 0);
        if (superclass) hf_class_change_flags(cls, 0, hf_class_flags(superclass) & inherited);
        find_specials(cls);
    }
    store_flags(cls);
}

uint32_t hf_class_prepare(Class cls) {
    hf_class_require_linked(cls);
    HF_HOLD(HF_CLASS_LOCK);
    if (!hf_class_is(cls, HF_PREPARED)) derive(cls);
    return hf_class_flags(cls);
}

void hf_traits_refresh(Class top) {
    // A prepared class has prepared ancestors, so the walk need not go below one that is not.
    for (Class cls = top; cls;) {
        bool prepared = (hf_class_flags(cls) & (HF_PREPARED | HF_META)) == HF_PREPARED;
        if (prepared) derive(cls);
        cls = hf_class_next(cls, top, prepared);
    }
}

void hf_traits_method_changed(Class cls, const char *name) {
    HfSpecials special = special_named(name, hf_class_is(cls, HF_META));
    if (!special) return;
    cls = hf_class_nonmeta(cls);
    if (!hf_class_is(cls, HF_UNDER_CONSTRUCTION)) cls->info->replaced |= special;
    hf_traits_refresh(cls);
}

void hf_traits_set_ready(Class cls) {
    if (!hf_class_is(cls, HF_HIDDEN_CLASS)) hf_class_change_flags(cls->isa, 0, HF_READY);
    hf_class_change_flags(cls, 0, HF_READY);
    if (hf_class_is(cls, HF_PREPARED)) store_flags(cls);
}
