// Makes strings out of other strings. A function that returns an object autoreleases it, and declines with nil.
#pragma once
#include "builder.h"

@class NSArray;

HF_PRIVATE NSString *hf_substring(id string, NSRange range);
HF_PRIVATE NSString *hf_concatenate(id first, id second);
HF_PRIVATE NSString *hf_trim(id string, id set);
HF_PRIVATE NSArray *hf_split_at_string(id string, id separator);
HF_PRIVATE NSArray *hf_split_at_characters(id string, id set);
HF_PRIVATE NSString *hf_join(NSArray *array, id separator);

typedef enum { HF_LOWER_CASE, HF_UPPER_CASE } HfCase;
HF_PRIVATE NSString *hf_change_case(id string, HfCase wanted);

HF_PRIVATE NSString *hf_string_by_replacing(id string, id target, id replacement, NSUInteger options, NSRange range);

// These change a GSMutableString.

// GSString.m defines this. The range must be valid, and the text must not be the string's own.
HF_PRIVATE void hf_replace_text(id string, NSRange range, HfText text);

// The same at the end of the string, and with no call while it has room.
HF_INLINE void hf_append_text(id string, HfText text) {
    HfMutableStringFields *fields = (HfMutableStringFields *)string;
    size_t length = fields->string.length;
    if (fields->string.wide || text.wide || length + text.length >= fields->capacity) {
        hf_replace_text(string, NSMakeRange(length, 0), text);
        return;
    }
    hf_copy_bytes((char *)fields->string.units + length, text.units, text.length);
    fields->string.length += text.length;
    fields->string.hash = 0;
}

// -appendString:, unless it returns false.
HF_INLINE bool hf_append_in_place(id string, id suffix) {
    HfText text;
    uint64_t room;
    if (hf_isa(string) != hf_classes.mutable_string || suffix == string || !hf_view(suffix, &text, &room)) return false;
    hf_append_text(string, text);
    return true;
}

// hf_replace_text with another string, unless it returns false.
HF_INLINE bool hf_replace_range(id string, NSRange range, id replacement) {
    HfText text;
    uint64_t room;
    if (replacement == string || !hf_view(replacement, &text, &room)) return false;
    hf_replace_text(string, range, text);
    return true;
}

// -replaceOccurrencesOfString:withString:options:range:, unless it returns false.
HF_PRIVATE bool hf_replace_in_place(id string, id target, id replacement, NSUInteger options, NSRange range,
                                    NSUInteger *count);
