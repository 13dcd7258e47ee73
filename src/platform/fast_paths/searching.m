#ifndef _GNU_SOURCE
#define _GNU_SOURCE // for memmem
#endif
#include "searching.h"
#import <GNUstepBase/Unicode.h>

enum { first_combining_mark = 0x300 };

static const NSRange nowhere = {NSNotFound, 0};

HF_INLINE unichar fold(unichar unit, bool ignores_case) {
    return ignores_case && unit >= 'A' && unit <= 'Z' ? unit + ('a' - 'A') : unit;
}

// Whether the unit at this index, if there is one, belongs to the character before it.
HF_INLINE bool combines(HfText text, size_t index) {
    if (!text.wide || index >= text.length) return false;
    unichar unit = hf_text_at(text, index);
    return unit >= first_combining_mark && uni_isnonsp(unit);
}

// Whether the text ends here, or has an ASCII character with nothing added to it.
HF_INLINE bool is_plain_at(HfText text, size_t index) {
    return index == text.length || (hf_text_at(text, index) < 0x80 && !combines(text, index + 1));
}

// How many units are the same at the start of both texts.
HF_INLINE size_t common_length(HfText a, HfText b, bool ignores_case) {
    size_t limit = MIN((size_t)a.length, (size_t)b.length), i = 0;
    if (!a.wide && !b.wide) {
        const uint8_t *left = a.units, *right = b.units;
        const size_t word = sizeof(uint64_t);
        while (i + word <= limit && memcmp(left + i, right + i, word) == 0) i += word;
        while (i < limit && fold(left[i], ignores_case) == fold(right[i], ignores_case)) i++;
        return i;
    }
    while (i < limit && fold(hf_text_at(a, i), ignores_case) == fold(hf_text_at(b, i), ignores_case)) i++;
    return i;
}

bool hf_compare_strings(id left, id right, NSUInteger options, const NSRange *range, NSComparisonResult *order) {
    if (options & ~(NSUInteger)(NSCaseInsensitiveSearch | NSLiteralSearch)) return false;
    bool ignores_case = options & NSCaseInsensitiveSearch;
    if (hf_is_tagged_string(left) && hf_is_tagged_string(right) && !ignores_case && !range) {
        // The characters are the high bits, and the length comes next.
        *order = (NSComparisonResult)(((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right));
        return true;
    }
    HfText a, b;
    uint64_t room_a, room_b;
    if (!hf_view(left, &a, &room_a) || !hf_view(right, &b, &room_b)) return false;
    if (range) {
        if (!hf_text_has_range(a, *range) || combines(a, range->location) || combines(a, NSMaxRange(*range)))
            return false;
        a = hf_text_slice(a, range->location, range->length);
    }
    size_t same = ignores_case ? common_length(a, b, true) : common_length(a, b, false);
    if (!is_plain_at(a, same) || !is_plain_at(b, same)) return false;
    int x = same < a.length ? fold(hf_text_at(a, same), ignores_case) : -1;
    int y = same < b.length ? fold(hf_text_at(b, same), ignores_case) : -1;
    *order = (NSComparisonResult)((x > y) - (x < y));
    return true;
}

// Whether normalising this unit, or changing its case, gives a single ASCII character.
HF_INLINE bool can_become_ascii(unichar unit) {
    enum {
        dotted_i = 0x130,
        dotless_i = 0x131,
        long_s = 0x17f,
        greek_question = 0x37e,
        varia = 0x1fef,
        kelvin = 0x212a
    };
    if (unit < dotted_i) return false;
    return unit == dotted_i || unit == dotless_i || unit == long_s || unit == greek_question || unit == varia ||
           unit == kelvin;
}

// Whether no other character of this kind normalises to the same as this one does.
HF_INLINE bool is_unambiguous(unichar unit) {
    return unit < first_combining_mark || (!hf_is_surrogate(unit) && !uni_isnonsp(unit) && !uni_is_decomp(unit));
}

// A forward search, with case, for a target that is not all ASCII.
static bool find_beyond_ascii(HfText text, HfText target, NSRange range, NSRange *found) {
    for (size_t i = 0; i < target.length; i++)
        if (!is_unambiguous(hf_text_at(target, i))) return false;
    *found = nowhere;
    unichar first = hf_text_at(target, 0);
    for (size_t start = range.location; start < NSMaxRange(range); start++) {
        unichar unit = hf_text_at(text, start);
        if (!is_unambiguous(unit) && !hf_is_surrogate(unit)) return false;
        if (unit != first || target.length > NSMaxRange(range) - start) continue;
        if (common_length(hf_text_slice(text, start, target.length), target, false) < target.length) continue;
        *found = NSMakeRange(start, target.length);
        return !combines(text, start + target.length);
    }
    return !combines(text, NSMaxRange(range));
}

static NSRange find_bytes(HfText text, HfText target, NSRange range) {
    const char *start = text.units, *from = start + range.location;
    const char *match = target.length == 1 ? memchr(from, *(const char *)target.units, range.length)
                                           : memmem(from, range.length, target.units, target.length);
    return match ? NSMakeRange((size_t)(match - start), target.length) : nowhere;
}

bool hf_find_text(HfText text, HfText target, NSUInteger options, NSRange range, NSRange *found) {
    const NSUInteger known = NSCaseInsensitiveSearch | NSLiteralSearch | NSBackwardsSearch | NSAnchoredSearch;
    if (options & ~known) return false;
    bool ignores_case = options & NSCaseInsensitiveSearch, is_literal = options & NSLiteralSearch;
    bool is_exact = is_literal && !ignores_case;
    if (!is_exact && !hf_text_is_ascii(target)) return options == 0 && find_beyond_ascii(text, target, range, found);
    *found = nowhere;
    if (target.length == 0 || target.length > range.length) return true;
    if (!text.wide && !target.wide && !(options & ~(NSUInteger)NSLiteralSearch)) {
        *found = find_bytes(text, target, range);
        return true;
    }

    size_t last_start = NSMaxRange(range) - target.length;
    size_t tries = options & NSAnchoredSearch ? 1 : last_start - range.location + 1;
    unichar first = fold(hf_text_at(target, 0), ignores_case);
    for (size_t i = 0; i < tries; i++) {
        size_t start = options & NSBackwardsSearch ? last_start - i : range.location + i;
        unichar unit = hf_text_at(text, start);
        if (fold(unit, ignores_case) != first && !can_become_ascii(unit)) continue;
        size_t same = common_length(hf_text_slice(text, start, target.length), target, ignores_case);
        if (same < target.length) {
            if (!is_exact && can_become_ascii(hf_text_at(text, start + same))) return false;
            continue;
        }
        *found = NSMakeRange(start, target.length);
        return is_literal || !combines(text, start + target.length);
    }
    return true;
}

bool hf_find_string(id string, id target, NSUInteger options, const NSRange *range, NSRange *found) {
    HfText text, wanted;
    uint64_t text_room, wanted_room;
    if (!hf_view(string, &text, &text_room) || !hf_view(target, &wanted, &wanted_room)) return false;
    NSRange searched = range ? *range : NSMakeRange(0, text.length);
    return hf_text_has_range(text, searched) && hf_find_text(text, wanted, options, searched, found);
}

bool hf_has_affix(id string, id affix, bool at_end, BOOL *result) {
    HfText text, wanted;
    uint64_t text_room, wanted_room;
    if (!hf_view(string, &text, &text_room) || !hf_view(affix, &wanted, &wanted_room)) return false;
    *result = NO;
    if (wanted.length == 0 || wanted.length > text.length) return true;
    HfText part = hf_text_slice(text, at_end ? text.length - wanted.length : 0, wanted.length);
    *result = common_length(part, wanted, false) == wanted.length;
    return true;
}

bool hf_find_character(id string, id set, NSUInteger options, NSRange range, NSRange *found) {
    HfText text;
    uint64_t room;
    const HfBitmapFields *members = hf_bitmap_fields(set);
    if (!members || !hf_view(string, &text, &room) || !hf_text_has_range(text, range)) return false;
    for (size_t i = 0; i < range.length; i++) {
        size_t index = options & NSBackwardsSearch ? NSMaxRange(range) - 1 - i : range.location + i;
        unichar unit = hf_text_at(text, index);
        if (hf_is_surrogate(unit)) return false;
        if (!hf_bitmap_has(members, unit)) continue;
        *found = NSMakeRange(index, 1);
        return true;
    }
    *found = nowhere;
    return true;
}

size_t hf_skip_line(id string, size_t start) {
    enum { line_separator = 0x2028, paragraph_separator = 0x2029 };
    HfText text;
    uint64_t room;
    if (!hf_view(string, &text, &room)) return start;
    for (; start < text.length; start++) {
        unichar unit = hf_text_at(text, start);
        if (unit == '\n' || unit == '\r' || unit == line_separator || unit == paragraph_separator) break;
    }
    return start;
}
