// Compares and searches strings unit by unit. Base treats a letter and its accents as one character and normalises
// them, so these functions decline wherever that could change the answer.
#pragma once
#include "text.h"

// -compare:options:range:, where a NULL range is the whole of `left`.
HF_PRIVATE bool hf_compare_strings(id left, id right, NSUInteger options, const NSRange *range,
                                   NSComparisonResult *order);

// -rangeOfString:options:range:, where a NULL range is the whole string.
HF_PRIVATE bool hf_find_string(id string, id target, NSUInteger options, const NSRange *range, NSRange *found);

// The same for views. The range must be valid.
HF_PRIVATE bool hf_find_text(HfText text, HfText target, NSUInteger options, NSRange range, NSRange *found);

// -hasPrefix:, or -hasSuffix: if `at_end`.
HF_PRIVATE bool hf_has_affix(id string, id affix, bool at_end, BOOL *result);

// -rangeOfCharacterFromSet:options:range:.
HF_PRIVATE bool hf_find_character(id string, id set, NSUInteger options, NSRange range, NSRange *found);

// An index from `start` on, with no end of a line before it. For one of Base's strings it is the last such index.
HF_PRIVATE size_t hf_skip_line(id string, size_t start);

HF_INLINE bool hf_is_surrogate(unichar unit) { return (unit & 0xf800) == 0xd800; }
