#include "values.h"
#include "decimal.h"

HF_INLINE bool texts_equal(HfText left, HfText right) {
    if (left.length != right.length) return false;
    if (left.length == 0) return true;
    if (left.wide == right.wide) return memcmp(left.units, right.units, left.length << left.wide) == 0;
    for (size_t i = 0; i < left.length; i++)
        if (hf_text_at(left, i) != hf_text_at(right, i)) return false;
    return true;
}

HF_INLINE bool strings_equal(id left, id right, BOOL *equal) {
    HfText a, b;
    uint64_t room_a, room_b;
    if (!hf_view(left, &a, &room_a) || !hf_view(right, &b, &room_b)) return false;
    *equal = texts_equal(a, b);
    return true;
}

bool hf_strings_equal(id left, id right, BOOL *equal) { return strings_equal(left, right, equal); }

NSUInteger hf_hash_in_general(id object) {
    Class cls = hf_isa(object);
    if (cls == hf_classes.constant_string) {
        const HfLiteralFields *literal = (const HfLiteralFields *)object;
        if (literal->flags & HF_LITERAL_HAS_HASH) return literal->hash;
    } else if (hf_has_string_fields(cls)) {
        HfStringFields *string = (HfStringFields *)object;
        if (!string->hash) string->hash = hf_text_hash((HfText){string->units, string->length, string->wide});
        return string->hash;
    } else if (cls == hf_classes.shared_int) {
        int value = ((const HfNumberFields *)object)->int_value;
        if (value >= 0) return (NSUInteger)value;
    }
    return [object hash];
}

BOOL hf_equal_in_general(id left, id right) {
    BOOL equal;
    if (strings_equal(left, right, &equal) || hf_numbers_equal(left, right, &equal)) return equal;
    return [left isEqual:right];
}

NSString *hf_number_text(id number) {
    long long value;
    if (!hf_integer_value(number, &value)) return nil;
    char digits[HF_NUMBER_SIZE];
    size_t length = hf_write_signed(digits, value);
    return objc_autorelease(hf_string_allocate((HfText){digits, length, false}));
}

bool hf_find_element(id array, id wanted, NSUInteger *index) {
    const HfArrayFields *fields = hf_array_fields(array);
    HfText text;
    uint64_t room;
    long long integer;
    if (!fields || !(hf_view(wanted, &text, &room) || hf_integer_value(wanted, &integer))) return false;
    for (*index = 0; *index < fields->count; ++*index)
        if (hf_equal(wanted, fields->elements[*index])) return true;
    *index = NSNotFound;
    return true;
}
