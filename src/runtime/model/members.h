// The members of classes, categories and protocols. These are the shapes that clang emits for the GNUstep 2 ABI, so
// that ABI's metadata is used where it lies; the loader converts any other.
#pragma once
#include "model/selector.h"

struct objc_method {
    _Atomic IMP imp; // first, because a Method also serves as a struct objc_slot2
    SEL selector;    // typed, with the plain encoding
    const char *extended_types;
};

typedef struct HfMethodList {
    struct HfMethodList *next; // the lists that this one overrides
    int32_t count;
    uint32_t mark; // padding to the compiler; see hf_method_owner
    Class owner;   // the entry size to the compiler
    struct objc_method methods[];
} HfMethodList;

typedef enum { HF_OWNERSHIP_UNKNOWN, HF_OWNERSHIP_STRONG, HF_OWNERSHIP_WEAK, HF_OWNERSHIP_UNRETAINED } HfOwnership;

struct objc_ivar {
    const char *name, *type;
    int32_t *offset; // the variable that compiled code reads
    uint32_t size;
    uint32_t ownership : 2, has_extended_type : 1, log2_alignment : 6;
};

typedef struct {
    int32_t count;
    size_t entry_size;
    struct objc_ivar ivars[];
} HfIvarList;

struct objc_property {
    const char *name;
    const char *_Atomic attributes;
    const char *type;
    SEL getter, setter;
};

typedef struct HfPropertyList {
    int32_t count, entry_size;
    struct HfPropertyList *next;
    struct objc_property properties[];
} HfPropertyList;

typedef struct HfProtocolList {
    struct HfProtocolList *next;
    size_t count;
    Protocol *protocols[];
} HfProtocolList;

typedef struct {
    SEL selector;
    const char *extended_types;
} HfProtocolMethod;

typedef struct {
    int32_t count, entry_size;
    HfProtocolMethod methods[];
} HfProtocolMethodList;

struct objc_protocol {
    Class isa;
    const char *name;
    HfProtocolList *protocols;
    HfProtocolMethodList *methods[2][2]; // [optional][of the class]
    HfPropertyList *properties[2][2];    // [of the class][optional]
};

struct objc_category {
    const char *name, *class_name;
    HfMethodList *methods[2]; // [of the class]
    HfProtocolList *protocols;
    HfPropertyList *properties[2]; // [of the class]
};

_Static_assert(sizeof(HfMethodList) == 24 && sizeof(struct objc_method) == 24 && sizeof(struct objc_ivar) == 32 &&
                   sizeof(struct objc_property) == 40 && sizeof(struct objc_protocol) == 88 &&
                   sizeof(struct objc_category) == 56,
               "these layouts are the compiler's");
