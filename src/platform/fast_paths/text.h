// Reads the characters of Base's strings where they lie, and makes new strings.
#pragma once
#include "classes.h"
#import <Foundation/NSString.h>
#include <endian.h>
#include <string.h>

// A view of characters. It lasts until its string changes or dies.
typedef struct {
    const void *units; // Latin-1, or UTF-16 if `wide`
    size_t length : 63;
    size_t wide : 1; // Sharing a word lets the view be passed in two registers.
} HfText;

// A tagged string has up to eight characters of seven bits, the first at the top, above its length and the tag.
enum { HF_TAGGED_CAPACITY = 8, HF_TAGGED_LENGTH_MASK = 0x1f, HF_TAGGED_CHARACTERS_SHIFT = 8 };

HF_INLINE size_t hf_tagged_length(id string) { return (uintptr_t)string >> HF_TAG_BITS & HF_TAGGED_LENGTH_MASK; }

// A tagged string's characters, a byte each, with the first at the top. Each step halves the groups of bits.
HF_INLINE uint64_t hf_tagged_bytes(id string) {
    uint64_t bits = (uintptr_t)string >> HF_TAGGED_CHARACTERS_SHIFT;
    bits = (bits & 0x000000000fffffff) | (bits & 0x00fffffff0000000) << 4;
    bits = (bits & 0x00003fff00003fff) | (bits & 0x0fffc0000fffc000) << 2;
    return (bits & 0x007f007f007f007f) | (bits & 0x3f803f803f803f80) << 1;
}

// Base can also tag eight characters and a NUL, which is left to it.
HF_INLINE bool hf_is_tagged_string(id object) {
    return hf_tag(object) == HF_TAG_STRING && hf_tagged_length(object) <= HF_TAGGED_CAPACITY;
}

HF_INLINE bool hf_has_string_fields(Class cls) {
    return cls == hf_classes.narrow_inline_string || cls == hf_classes.mutable_string ||
           cls == hf_classes.narrow_buffer_string || cls == hf_classes.narrow_substring ||
           cls == hf_classes.wide_inline_string || cls == hf_classes.wide_buffer_string ||
           cls == hf_classes.wide_substring;
}

HF_INLINE bool hf_is_string(id object) {
    Class cls = hf_isa(object);
    return hf_tag(object) == HF_TAG_STRING || cls == hf_classes.constant_string || hf_has_string_fields(cls);
}

// Gives a view of one of Base's strings, and declines any other object. A tagged string is unpacked into `room`.
HF_INLINE bool hf_view(id object, HfText *text, uint64_t *room) {
    if (hf_is_tagged_string(object)) {
        *room = htobe64(hf_tagged_bytes(object));
        *text = (HfText){room, hf_tagged_length(object), false};
        return true;
    }
    Class cls = hf_isa(object);
    if (cls == hf_classes.constant_string) {
        const HfLiteralFields *literal = (const HfLiteralFields *)object;
        unsigned encoding = literal->flags & HF_LITERAL_ENCODING;
        *text = (HfText){literal->units, literal->length, encoding == HF_LITERAL_UTF16};
        return encoding == HF_LITERAL_ASCII || encoding == HF_LITERAL_UTF16;
    }
    if (!hf_has_string_fields(cls)) return false;
    const HfStringFields *fields = (const HfStringFields *)object;
    *text = (HfText){fields->units, fields->length, fields->wide};
    return true;
}

HF_INLINE unichar hf_text_at(HfText text, size_t index) {
    return text.wide ? ((const unichar *)text.units)[index] : ((const uint8_t *)text.units)[index];
}

HF_INLINE HfText hf_text_slice(HfText text, size_t start, size_t length) {
    return (HfText){(const char *)text.units + (start << text.wide), length, text.wide};
}

HF_INLINE bool hf_text_has_range(HfText text, NSRange range) {
    return range.location <= text.length && range.length <= text.length - range.location;
}

// All the units or-ed together, which shows whether any is beyond ASCII or Latin-1.
HF_PRIVATE unsigned hf_text_bits(HfText text);
HF_INLINE bool hf_text_is_ascii(HfText text) { return hf_text_bits(text) < 0x80; }
HF_INLINE bool hf_text_is_latin1(HfText text) { return !text.wide || hf_text_bits(text) < 0x100; }

// As memcpy, but with no call for the short pieces that most text is made of. Two overlapping moves cover each size.
HF_INLINE void hf_copy_bytes(char *to, const char *from, size_t size) {
    if (size > 16) {
        memcpy(to, from, size);
    } else if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

// Stores the text as wide units or as narrow ones, which it must fit.
HF_PRIVATE void hf_text_store(HfText text, void *units, bool wide);

// What -hash gives. It decides the order of a dictionary's keys, so it is exactly Base's function.
HF_PRIVATE unsigned hf_text_hash(HfText text);
HF_PRIVATE unsigned hf_tagged_hash(id string);

// A retained immutable string in memory.
HF_PRIVATE NSString *hf_string_allocate(HfText text);

// The same, but a tagged pointer or the empty literal if one will do.
HF_PRIVATE NSString *hf_string_create(HfText text);

// These two give an autoreleased result.
HF_PRIVATE NSString *hf_string(HfText text);
HF_PRIVATE const char *hf_c_string(HfText ascii);
