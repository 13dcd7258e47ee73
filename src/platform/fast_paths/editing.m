#include "editing.h"
#include "searching.h"
#import <Foundation/NSArray.h>

// A longer substring shares the memory of its string where Base can arrange that.
enum { longest_copied_substring = 256 };

NSString *hf_substring(id string, NSRange range) {
    HfText text;
    uint64_t room;
    if (range.length > longest_copied_substring) return nil;
    if (!hf_view(string, &text, &room) || !hf_text_has_range(text, range)) return nil;
    return hf_string(hf_text_slice(text, range.location, range.length));
}

NSString *hf_concatenate(id first, id second) {
    HfText a, b;
    uint64_t room_a, room_b;
    if (!hf_view(first, &a, &room_a) || !hf_view(second, &b, &room_b)) return nil;
    HF_BUILDER(both);
    hf_append(&both, a);
    hf_append(&both, b);
    return both.length ? objc_autorelease(hf_string_allocate(hf_built(&both))) : @"";
}

NSString *hf_trim(id string, id set) {
    HfText text;
    uint64_t room;
    const HfBitmapFields *members = hf_bitmap_fields(set);
    if (!members || !hf_view(string, &text, &room)) return nil;
    size_t start = 0, end = text.length;
    for (; end > 0; end--) {
        if (hf_is_surrogate(hf_text_at(text, end - 1))) return nil;
        if (!hf_bitmap_has(members, hf_text_at(text, end - 1))) break;
    }
    for (; start < end; start++) {
        if (hf_is_surrogate(hf_text_at(text, start))) return nil;
        if (!hf_bitmap_has(members, hf_text_at(text, start))) break;
    }
    if (end - start == text.length) return hf_tag(string) ? string : objc_autorelease([string copy]);
    return hf_string(hf_text_slice(text, start, end - start));
}

static void add_piece(NSMutableArray *pieces, HfText text, size_t start, size_t end) {
    NSString *piece = hf_string_create(hf_text_slice(text, start, end - start));
    [pieces addObject:piece];
    if (!hf_tag(piece)) objc_release(piece);
}

NSArray *hf_split_at_string(id string, id separator) {
    HfText text, target;
    uint64_t text_room, target_room;
    if (!hf_view(string, &text, &text_room) || !hf_view(separator, &target, &target_room)) return nil;
    NSMutableArray *pieces = [NSMutableArray array];
    size_t start = 0;
    for (;;) {
        NSRange found;
        if (!hf_find_text(text, target, 0, NSMakeRange(start, text.length - start), &found)) return nil;
        if (found.length == 0) break;
        add_piece(pieces, text, start, found.location);
        start = NSMaxRange(found);
    }
    add_piece(pieces, text, start, text.length);
    return pieces;
}

NSArray *hf_split_at_characters(id string, id set) {
    HfText text;
    uint64_t room;
    const HfBitmapFields *members = hf_bitmap_fields(set);
    if (!members || !hf_view(string, &text, &room)) return nil;
    NSMutableArray *pieces = [NSMutableArray array];
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        unichar unit = hf_text_at(text, i);
        if (hf_is_surrogate(unit)) return nil;
        if (!hf_bitmap_has(members, unit)) continue;
        add_piece(pieces, text, start, i);
        start = i + 1;
    }
    add_piece(pieces, text, start, text.length);
    return pieces;
}

NSString *hf_join(NSArray *array, id separator) {
    HfText between;
    uint64_t between_room;
    const HfArrayFields *fields = hf_array_fields(array);
    if (!fields || hf_isa(separator) == hf_classes.mutable_string) return nil;
    if (!hf_view(separator, &between, &between_room)) return nil;
    HF_BUILDER(joined);
    for (size_t i = 0; i < fields->count; i++) {
        if (i > 0) hf_append(&joined, between);
        HfText text;
        uint64_t room;
        if (hf_view(fields->elements[i], &text, &room))
            hf_append(&joined, text);
        else
            hf_append_string(&joined, [fields->elements[i] description]);
    }
    return objc_autorelease(hf_string_allocate(hf_built(&joined)));
}

NSString *hf_change_case(id string, HfCase wanted) {
    HfText text;
    uint64_t room;
    if (!hf_view(string, &text, &room) || !hf_text_is_ascii(text)) return nil;
    HF_BUILDER(changed);
    hf_append(&changed, text);
    const uint8_t first_letter = wanted == HF_LOWER_CASE ? 'A' : 'a', case_bit = 'a' - 'A';
    uint8_t *units = changed.units;
    for (size_t i = 0; i < text.length; i++) units[i] ^= (uint8_t)(units[i] - first_letter) < 26 ? case_bit : 0;
    return hf_string(hf_built(&changed));
}

// Appends a range of the string with each occurrence of `target` replaced, and counts them.
static bool replace(HfBuilder *result, id string, id target, id replacement, NSUInteger options, NSRange range,
                    NSUInteger *count) {
    if (options & ~(NSUInteger)(NSCaseInsensitiveSearch | NSLiteralSearch)) return false;
    HfText text, old, new;
    uint64_t text_room, old_room, new_room;
    if (!hf_view(string, &text, &text_room) || !hf_text_has_range(text, range)) return false;
    if (!hf_view(target, &old, &old_room) || !hf_view(replacement, &new, &new_room)) return false;
    size_t copied = range.location;
    for (*count = 0;; ++*count) {
        NSRange found;
        if (!hf_find_text(text, old, options, range, &found)) return false;
        if (found.length == 0) break;
        hf_append(result, hf_text_slice(text, copied, found.location - copied));
        hf_append(result, new);
        copied = NSMaxRange(found);
        range = NSMakeRange(copied, NSMaxRange(range) - copied);
    }
    hf_append(result, hf_text_slice(text, copied, range.length));
    return true;
}

NSString *hf_string_by_replacing(id string, id target, id replacement, NSUInteger options, NSRange range) {
    HfText text;
    uint64_t room;
    if (!hf_view(string, &text, &room) || !hf_text_has_range(text, range)) return nil;
    HF_BUILDER(result);
    NSUInteger count;
    hf_append(&result, hf_text_slice(text, 0, range.location));
    if (!replace(&result, string, target, replacement, options, range, &count)) return nil;
    hf_append(&result, hf_text_slice(text, NSMaxRange(range), text.length - NSMaxRange(range)));
    return objc_autorelease(hf_string_allocate(hf_built(&result)));
}

bool hf_replace_in_place(id string, id target, id replacement, NSUInteger options, NSRange range, NSUInteger *count) {
    if (hf_isa(string) != hf_classes.mutable_string) return false;
    HF_BUILDER(result);
    if (!replace(&result, string, target, replacement, options, range, count)) return false;
    if (*count > 0) hf_replace_text(string, range, hf_built(&result));
    return true;
}
