// Base's concrete classes, and the layouts of their instances.
//
// This folder is compiled into Base, whose methods try these functions first. A function takes only direct instances of
// the classes below, so a subclass, a proxy, a mock or an observed object still gets messages. Where it declines, it
// has had no effect, and Base's general code does the job.
#pragma once
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HF_PRIVATE __attribute__((visibility("hidden")))
#define HF_INLINE static inline __attribute__((always_inline))

typedef struct {
    Class constant_string, mutable_string;
    Class narrow_inline_string, narrow_buffer_string, narrow_substring;
    Class wide_inline_string, wide_buffer_string, wide_substring;
    Class boolean, int_number, long_number, double_number;
    Class array, inline_array, mutable_array;
    Class dictionary, mutable_dictionary;
    Class character_set, standard_character_set, mutable_character_set, inverted_character_set;
    // Bounds on their addresses, which turn down the classes of other images at once.
    uintptr_t lowest, span;
} HfClasses;

HF_PRIVATE extern HfClasses hf_classes;

// Fills the table. NSObject's +load calls it.
HF_PRIVATE void hf_find_classes(void);

// The low bits of a tagged pointer.
enum { HF_TAG_BITS = 3, HF_TAG_MASK = 7 };
enum { HF_TAG_INTEGER = 1, HF_TAG_EXTENDED_DOUBLE = 2, HF_TAG_REPEATING_DOUBLE = 3, HF_TAG_STRING = 4 };

HF_INLINE unsigned hf_tag(id object) { return (uintptr_t)object & HF_TAG_MASK; }

// The isa of an object that is in memory. For nil or a tagged pointer, Nil.
HF_INLINE Class hf_isa(id object) { return object && !hf_tag(object) ? *(Class *)object : Nil; }

// False for nil and for most objects of other classes.
HF_INLINE bool hf_may_be_known(id object) {
    return hf_tag(object) || (uintptr_t)hf_isa(object) - hf_classes.lowest <= hf_classes.span;
}

// A class's second word is its superclass.
HF_INLINE bool hf_descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = ((Class *)(void *)cls)[1];
    return cls != Nil;
}

// GSString and GSMutableString. A narrow string's units are Latin-1, and a wide one's UTF-16.
typedef struct {
    Class isa;
    void *units;
    unsigned length;
    unsigned wide : 1, owns_units : 1, : 2;
    unsigned hash : 28; // 0 until it is known
} HfStringFields;

typedef struct {
    HfStringFields string;
    unsigned capacity;
} HfMutableStringFields;

// NSConstantString.
typedef struct {
    Class isa;
    uint32_t flags, length, size, hash;
    const void *units;
} HfLiteralFields;

enum { HF_LITERAL_ENCODING = 3, HF_LITERAL_ASCII = 0, HF_LITERAL_UTF16 = 2, HF_LITERAL_HAS_HASH = 1 << 16 };

// GSArray and GSMutableArray.
typedef struct {
    Class isa;
    id *elements;
    unsigned count;
} HfArrayFields;

// NSBitmapCharSet and its like.
typedef struct {
    Class isa;
    const uint8_t *bits;
    unsigned size;
} HfBitmapFields;

typedef struct {
    Class isa;
    union {
        int int_value;
        long long long_value;
        double double_value;
    };
} HfNumberFields;

// The fields of one of Base's arrays, or NULL for any other object.
HF_INLINE const HfArrayFields *hf_array_fields(id object) {
    Class cls = hf_isa(object);
    bool is_known = cls == hf_classes.mutable_array || cls == hf_classes.inline_array || cls == hf_classes.array;
    return is_known ? (const HfArrayFields *)object : NULL;
}

// An element of one of Base's arrays. For any other object, or an index past the end, nil.
HF_INLINE id hf_element(id array, size_t index) {
    const HfArrayFields *fields = hf_array_fields(array);
    return fields && index < fields->count ? fields->elements[index] : nil;
}

HF_INLINE bool hf_is_dictionary(id object) {
    Class cls = hf_isa(object);
    return cls == hf_classes.mutable_dictionary || cls == hf_classes.dictionary;
}

// -objectForKey: and -enumerateKeysAndObjectsUsingBlock: for one of those. GSDictionary.m defines them.
HF_PRIVATE id hf_dictionary_value(id dictionary, id key);
HF_PRIVATE void hf_enumerate_dictionary(id dictionary, void (^block)(id key, id value, BOOL *stop));

// The fields of one of Base's character sets, or NULL for any other object.
HF_INLINE const HfBitmapFields *hf_bitmap_fields(id object) {
    Class cls = hf_isa(object);
    bool is_known = cls == hf_classes.standard_character_set || cls == hf_classes.character_set ||
                    cls == hf_classes.mutable_character_set || cls == hf_classes.inverted_character_set;
    return is_known ? (const HfBitmapFields *)object : NULL;
}

HF_INLINE bool hf_bitmap_has(const HfBitmapFields *set, unsigned character) {
    bool bit = character / 8 < set->size && set->bits[character / 8] >> character % 8 & 1;
    return bit != (set->isa == hf_classes.inverted_character_set);
}

// -invertedSet for one of Base's immutable character sets. For any other object, nil.
HF_PRIVATE id hf_invert_set(id set);
