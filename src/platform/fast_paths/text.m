#include "text.h"
#import <Foundation/NSException.h>
#import <GNUstepBase/GSObjCRuntime.h>

unsigned hf_text_bits(HfText text) {
    if (text.wide) {
        const unichar *units = text.units;
        unichar bits = 0;
        for (size_t i = 0; i < text.length; i++) bits |= units[i];
        return bits;
    }
    const uint8_t *units = text.units;
    uint8_t bits = 0;
    for (size_t i = 0; i < text.length; i++) bits |= units[i];
    return bits;
}

void hf_text_store(HfText text, void *restrict units, bool wide) {
    if (wide == text.wide)
        hf_copy_bytes(units, text.units, text.length << wide);
    else if (wide)
        for (size_t i = 0; i < text.length; i++) ((unichar *)units)[i] = ((const uint8_t *)text.units)[i];
    else
        for (size_t i = 0; i < text.length; i++) ((uint8_t *)units)[i] = (uint8_t)((const unichar *)text.units)[i];
}

// Base hashes the bytes of little-endian UTF-16 as the digits of a number in base 33. So a unit is a digit in base
// 33 * 33, and several can be weighed at once.
static const uint32_t byte_weight = 33, unit_weight = 33 * 33;

static unsigned finish_hash(uint32_t sum, size_t length) {
    const unsigned all_ones = 0x0fffffff;
    if (length == 0) return all_ones - 1;
    return sum & all_ones ?: all_ones;
}

static uint32_t weigh_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return (a * unit_weight + b) * (unit_weight * unit_weight) + (c * unit_weight + d);
}

static uint32_t add_four(uint32_t sum, uint32_t weighed) {
    return sum * (unit_weight * unit_weight * unit_weight * unit_weight) + weighed;
}

unsigned hf_text_hash(HfText text) {
    uint32_t sum = 0;
    size_t i = 0;
    if (text.wide) {
        const unichar *units = text.units;
        for (; i < text.length; i++) sum = sum * unit_weight + (units[i] & 0xff) * byte_weight + (units[i] >> 8);
        return finish_hash(sum, text.length);
    }
    const uint8_t *units = text.units;
    for (; i + 4 <= text.length; i += 4)
        sum = add_four(sum, weigh_four(units[i], units[i + 1], units[i + 2], units[i + 3]));
    for (; i < text.length; i++) sum = sum * unit_weight + units[i];
    return finish_hash(sum * byte_weight, text.length);
}

unsigned hf_tagged_hash(id string) {
    size_t length = hf_tagged_length(string);
    if (length == 0) return finish_hash(0, 0);
    // Leading zeros add nothing, so every length takes the same steps.
    uint64_t bytes = hf_tagged_bytes(string) >> 8 * (HF_TAGGED_CAPACITY - length);
    uint32_t high = weigh_four(bytes >> 56, bytes >> 48 & 0xff, bytes >> 40 & 0xff, bytes >> 32 & 0xff);
    uint32_t low = weigh_four(bytes >> 24 & 0xff, bytes >> 16 & 0xff, bytes >> 8 & 0xff, bytes & 0xff);
    return finish_hash(add_four(high, low) * byte_weight, length);
}

NSString *hf_string_allocate(HfText text) {
    if (text.length > UINT_MAX) [NSException raise:NSMallocException format:@"A string is too long"];
    bool wide = !hf_text_is_latin1(text);
    Class cls = wide ? hf_classes.wide_inline_string : hf_classes.narrow_inline_string;
    HfStringFields *string = (HfStringFields *)NSAllocateObject(cls, text.length << wide, NULL);
    if (!string) [NSException raise:NSMallocException format:@"No memory for %zu characters", text.length];
    *string = (HfStringFields){cls, string + 1, (unsigned)text.length, .wide = wide, .owns_units = true};
    hf_text_store(text, string->units, wide);
    return (NSString *)string;
}

NSString *hf_string_create(HfText text) {
    if (text.length > HF_TAGGED_CAPACITY) return hf_string_allocate(text);
    uintptr_t characters = 0;
    for (size_t i = 0; i < text.length; i++) {
        unichar character = hf_text_at(text, i);
        if (character >= 0x80) return hf_string_allocate(text);
        characters |= (uintptr_t)character << 7 * (HF_TAGGED_CAPACITY - 1 - i);
    }
    return (NSString *)(characters << HF_TAGGED_CHARACTERS_SHIFT | text.length << HF_TAG_BITS | HF_TAG_STRING);
}

NSString *hf_string(HfText text) {
    NSString *string = hf_string_create(text);
    return hf_tag(string) ? string : objc_autorelease(string);
}

const char *hf_c_string(HfText ascii) {
    char *bytes = GSAutoreleasedBuffer((unsigned)ascii.length + 1);
    hf_text_store(ascii, bytes, false);
    bytes[ascii.length] = '\0';
    return bytes;
}
