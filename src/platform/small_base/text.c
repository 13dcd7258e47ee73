#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    REPLACEMENT_CHARACTER = 0xFFFD,
    FIRST_SUPPLEMENTARY = 0x10000,
    LAST_CODE_POINT = 0x10FFFF,
    MAX_BYTES_PER_UNIT = 3,
};

// Low enough that no size computed here can overflow.
static const size_t MAX_LENGTH = SIZE_MAX / 8;

void *hf_allocated(void *memory) {
    if (memory) return memory;
    fputs("holdfast: out of memory for a string\n", stderr);
    abort();
}

void hf_text_free(HfText *text) {
    if (!text->is_on_stack) free(text->units);
}

static void reserve(HfText *text, size_t length) {
    if (text->units && length <= text->capacity) return;
    text->capacity = length > 2 * text->capacity ? length : 2 * text->capacity;
    size_t size = (text->capacity + 1) * sizeof *text->units;
    uint16_t *units = hf_allocated(realloc(text->is_on_stack ? NULL : text->units, size));
    if (text->is_on_stack && text->units) memcpy(units, text->units, text->length * sizeof *units);
    text->units = units;
    text->is_on_stack = false;
}

uint16_t *hf_text_splice(HfText *text, size_t index, size_t removed, size_t added) {
    size_t kept = text->length - removed;
    if (added > MAX_LENGTH - kept) hf_allocated(NULL);
    reserve(text, kept + added);
    uint16_t *gap = text->units + index;
    if (kept > index) memmove(gap + added, gap + removed, (kept - index) * sizeof *gap);
    text->length = kept + added;
    return gap;
}

void hf_text_append(HfText *text, const uint16_t *units, size_t count) {
    if (count) memcpy(hf_text_extend(text, count), units, count * sizeof *units);
}

static bool is_among(uint32_t unit, uint32_t surrogates) { return unit - surrogates <= SURROGATE_MASK; }
static bool is_surrogate(uint32_t unit) { return is_among(unit, HIGH_SURROGATES) || is_among(unit, LOW_SURROGATES); }

void hf_text_append_code_point(HfText *text, uint32_t code_point) {
    if (code_point > LAST_CODE_POINT) code_point = REPLACEMENT_CHARACTER;
    if (code_point < FIRST_SUPPLEMENTARY) {
        *hf_text_extend(text, 1) = (uint16_t)code_point;
        return;
    }
    uint16_t *pair = hf_text_extend(text, 2);
    pair[0] = (uint16_t)(HIGH_SURROGATES + ((code_point - FIRST_SUPPLEMENTARY) >> SURROGATE_BITS));
    pair[1] = (uint16_t)(LOW_SURROGATES + (code_point & SURROGATE_MASK));
}

static unsigned continuation_bytes(uint32_t code_point) {
    return (unsigned)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= FIRST_SUPPLEMENTARY);
}

// Reads one sequence that is not ASCII, or as much of a broken one as could be its beginning.
static bool decode(const char **cursor, const char *end, uint32_t *code_point) {
    uint8_t lead = (uint8_t)*(*cursor)++;
    if (lead < 0xC0 || lead >= 0xF8) return false;
    unsigned following = 1U + (lead >= 0xE0) + (lead >= 0xF0);
    *code_point = lead & 0x3FU >> following;
    for (unsigned i = 0; i < following; i++) {
        if (*cursor == end || (**cursor & 0xC0) != 0x80) return false;
        *code_point = *code_point << 6 | (*(*cursor)++ & 0x3F);
    }
    return continuation_bytes(*code_point) == following && *code_point <= LAST_CODE_POINT && !is_surrogate(*code_point);
}

bool hf_text_append_utf8(HfText *text, const char *bytes, size_t size) {
    reserve(text, text->length + size);
    bool all_valid = true;
    for (const char *end = bytes + size; bytes < end;) {
        if ((uint8_t)*bytes < 0x80) {
            text->units[text->length++] = (uint8_t)*bytes++;
            continue;
        }
        uint32_t code_point;
        bool valid = decode(&bytes, end, &code_point);
        hf_text_append_code_point(text, valid ? code_point : REPLACEMENT_CHARACTER);
        all_valid &= valid;
    }
    return all_valid;
}

static char *encode(char *cursor, uint32_t code_point) {
    static const uint8_t lead_marks[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned following = continuation_bytes(code_point);
    *cursor++ = (char)(lead_marks[following] | code_point >> 6 * following);
    while (following--) *cursor++ = (char)(0x80 | (code_point >> 6 * following & 0x3F));
    return cursor;
}

char *hf_text_copy_utf8(const HfText *text) {
    char *bytes = hf_allocated(malloc(text->length * MAX_BYTES_PER_UNIT + 1)), *cursor = bytes;
    for (size_t i = 0; i < text->length; i++) {
        uint32_t unit = text->units[i], next = i + 1 < text->length ? text->units[i + 1] : 0;
        if (unit < 0x80) {
            *cursor++ = (char)unit;
            continue;
        }
        if (is_among(unit, HIGH_SURROGATES) && is_among(next, LOW_SURROGATES)) {
            unit = FIRST_SUPPLEMENTARY + ((unit & SURROGATE_MASK) << SURROGATE_BITS | (next & SURROGATE_MASK));
            i++;
        }
        cursor = encode(cursor, is_surrogate(unit) ? REPLACEMENT_CHARACTER : unit);
    }
    *cursor++ = '\0';
    char *fitted = realloc(bytes, (size_t)(cursor - bytes));
    return fitted ? fitted : bytes;
}

// The length of the pattern's longest prefix that ends in `unit`, given that of the one that ended just before it.
static size_t extend_match(const HfText *pattern, const size_t *borders, size_t matched, uint16_t unit) {
    while (matched && pattern->units[matched] != unit) matched = borders[matched - 1];
    return matched + (pattern->units[matched] == unit);
}

// Knuth, Morris and Pratt's search. memmem would also match across units, and each restart costs the pattern's length.
size_t hf_text_find(const HfText *text, const HfText *pattern) {
    if (!pattern->length || pattern->length > text->length) return SIZE_MAX;
    size_t *borders = hf_allocated(calloc(pattern->length, sizeof *borders));
    for (size_t i = 1; i < pattern->length; i++)
        borders[i] = extend_match(pattern, borders, borders[i - 1], pattern->units[i]);
    size_t matched = 0, end = 0;
    while (matched < pattern->length && end < text->length)
        matched = extend_match(pattern, borders, matched, text->units[end++]);
    free(borders);
    return matched == pattern->length ? end - matched : SIZE_MAX;
}
