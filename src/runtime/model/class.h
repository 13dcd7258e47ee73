// Classes. A class's address is bound into compiled code, and the smallest class structure of any ABI has five words,
// so those hold what the fast paths need and the rest lives in an HfClassInfo.
//
// Everything here changes only under HF_LOCK_CLASSES. The atomic fields, and those marked as fixed, may be read
// without.
#pragma once
#include "base/lock.h"
#include "base/optimiser_abi.h"
#include "base/thread.h"
#include "model/members.h"
#include "model/offsets.h"

enum {
    HF_META = 1 << 0,
    HF_LINKED = 1 << 1,  // its superclass chain is complete, and its ivars are placed
    HF_DYNAMIC = 1 << 2, // made at run time, so its memory and lists are ours to free
    HF_UNDER_CONSTRUCTION = 1 << 3,
    HF_HIDDEN_CLASS = 1 << 4,         // holds per-object methods; object_getClass skips it
    HF_IMMORTAL = 1 << 5,             // its instances are never counted
    HF_HEADERLESS_INSTANCES = 1 << 6, // some instance lives in memory that the runtime did not allocate
    HF_FIXED_COUNTING = 1 << 7,       // methods added later do not change how its instances are counted
    HF_READY = 1 << 8,                // +initialize has finished; compiled direct methods test this bit
    HF_OFTEN_SHARED = 1 << 9,         // new instances get no bias; count/bias.c changes it without the lock

    // What model/traits.c derives from the class's methods.
    HF_PREPARED = 1 << 10,    // the flags below are valid
    HF_FAST_COUNT = 1 << 11,  // instances have a header, and retain, release and autorelease need no message
    HF_FAST_CREATE = 1 << 12, // an instance is a zeroed slot of the size class in the top byte
    HF_FAST_ALLOC = 1 << 13,  // the same, and +alloc need not be sent
    HF_TRIVIAL_INIT = HF_CLASS_HAS_DEFAULT_INIT,
    HF_CUSTOM_COUNT = 1 << 15, // overrides -retain or -release
    HF_CUSTOM_AUTORELEASE = 1 << 16,
    HF_CUSTOM_WEAK = 1 << 17, // overrides -retainWeakReference or -allowsWeakReference
    HF_HAS_CONSTRUCTORS = 1 << 18,
    HF_HAS_DESTRUCTORS = 1 << 19,
    HF_TRIVIAL_ALLOC = 1 << 20,                 // +alloc and +allocWithZone: would only call class_createInstance
    HF_CUSTOM_CLASS_COUNT = 1 << 21,            // overrides +retain, +release or +autorelease
    HF_INLINE_COUNT = HF_CLASS_ALLOWS_INLINING, // set with HF_FAST_COUNT, for optimised code
    HF_TRIVIAL_NEW = 1 << 23,
    HF_SIZE_CLASS_SHIFT = 24,
};

typedef struct HfCacheEntry HfCacheEntry;
typedef struct HfImage HfImage;

typedef enum { HF_UNINITIALIZED, HF_INITIALIZING, HF_INITIALIZED } HfInitialization;

// One bit for each method that model/traits.c looks for.
typedef uint16_t HfSpecials;

typedef struct {
    const char *name;     // fixed
    Class partner;        // fixed: for a metaclass, its class
    const HfImage *image; // fixed; null for a class made at run time

    // New lists go in front, so these chains can be read without the lock.
    HfMethodList *_Atomic methods;
    HfPropertyList *_Atomic properties;
    HfProtocolList *_Atomic protocols;
    HfTable *method_index; // by selector key; built once the lists have been searched often
    HfIvarList *ivars;     // fixed once linked
    struct HfCacheTable *cache_table;

    // The tree of linked classes. A root class's metaclass is one of its children.
    Class first_subclass, next_sibling, previous_sibling;

    _Atomic Method constructor, destructor; // its own .cxx_construct and .cxx_destruct
    _Atomic Method load;                    // +load, until it has been called
    HfThreadId initializer;                 // the thread in +initialize

    _Atomic uint64_t revocation_bucket; // limits how often its instances cost a revocation; see count/bias.h
    struct HfRecord *_Atomic record;    // the side record of the class as an object
    const uint8_t *_Atomic layouts[2];  // [weak]; see class_getIvarLayout

    // Until the class is linked, these two hold what the compiler said; see class/layout.h.
    uint32_t instance_size; // fixed once linked, as are the next two
    uint32_t data_end;      // where tail padding begins
    uint8_t log2_alignment;
    bool absolute_offsets;
    bool listed;        // its name finds it
    bool gives_up_name; // to a later class of that name, silently
    bool has_aliases, has_categories;
    uint8_t searches;  // of `methods`, while there is no index
    bool cached_below; // the cache of this class or of a descendant may have entries
    _Atomic uint8_t initialization;
    _Atomic int version;
    HfSpecials defined, custom; // by the class or its ancestors: at all, and not as a root class's default
    HfSpecials replaced;        // defaults of its own that something has since overridden
} HfClassInfo;

struct objc_class {
    Class isa;
    Class _Atomic superclass;
    HfClassInfo *info;
    HfCacheEntry *_Atomic cache; // null until the loader has adopted the class, in every ABI we load
    _Atomic uint32_t flags;
    _Atomic uint32_t cache_mask;
};

_Static_assert(offsetof(struct objc_class, superclass) == HF_SUPERCLASS_OFFSET &&
                   offsetof(struct objc_class, cache) == HF_CACHE_OFFSET &&
                   offsetof(struct objc_class, cache_mask) == HF_CACHE_MASK_OFFSET,
               "model/offsets.h is out of date");
_Static_assert(offsetof(struct objc_class, flags) == HF_CLASS_FLAGS_OFFSET && sizeof(struct objc_class) == 40,
               "fixed by the compilers");

#define HF_CLASS_LOCK (&hf_locks[HF_LOCK_CLASSES])

// Acquire, so that a flag publishes the fields that were written before it.
HF_INLINE uint32_t hf_class_flags(Class cls) { return hf_load_acquire(&cls->flags); }
HF_INLINE bool hf_class_is(Class cls, uint32_t flags) { return hf_class_flags(cls) & flags; }

HF_INLINE void hf_class_change_flags(Class cls, uint32_t cleared, uint32_t set) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    uint32_t flags = hf_load_relaxed(&cls->flags);
    while (!atomic_compare_exchange_weak_explicit(&cls->flags, &flags, (flags & ~cleared) | set, memory_order_release,
                                                  memory_order_relaxed)) {
    }
}

HF_INLINE Class hf_superclass(Class cls) { return hf_load_acquire(&cls->superclass); }
HF_INLINE const char *hf_class_name(Class cls) { return cls->info->name; }

// The class itself, or the class of a metaclass.
HF_INLINE Class hf_class_nonmeta(Class cls) { return hf_class_is(cls, HF_META) ? cls->info->partner : cls; }

// '+' or '-', as in a method's full name.
HF_INLINE char hf_class_sign(Class cls) { return hf_class_is(cls, HF_META) ? '+' : '-'; }

// Stops the program, with the likely cause, unless the class can be used.
void hf_class_require_linked(Class cls);

// Makes `superclass`, which may be null, the parent of a class that is not in the tree.
void hf_class_attach(Class cls, Class superclass);
void hf_class_detach(Class cls);

// Walks the tree from `top` down, parents first; a null `top` means all of it, starting from hf_class_first_root.
// `descend` false skips the descendants of `cls`.
HF_INLINE Class hf_class_next(Class cls, Class top, bool descend) {
    hf_assert(hf_lock_is_held(HF_CLASS_LOCK));
    if (descend && cls->info->first_subclass) return cls->info->first_subclass;
    for (; cls != top; cls = hf_superclass(cls))
        if (cls->info->next_sibling) return cls->info->next_sibling;
    return Nil;
}

Class hf_class_first_root(void);

// The table of class names and aliases. Finding takes no lock.
HF_HIDDEN extern HfNames hf_class_names;
HF_HIDDEN extern _Atomic int hf_listed_classes;
HF_INLINE Class hf_class_named(const char *name) { return hf_name_value(&hf_class_names, name); }
// Gives a class its own name, in place of any class that has it.
void hf_class_list(Class cls);
void hf_class_add_alias(Class cls, const char *alias);
void hf_class_forget_names(Class cls);
