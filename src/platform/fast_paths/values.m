#include "values.h"
#include "decimal.h"

HF_INLINE bool words_equal(const char *left, const char *right, size_t offset) {
    return memcmp(left + offset, right + offset, sizeof(uint64_t)) == 0;
}

// Keys often differ only at the end, and most are short enough for two words to cover them.
HF_INLINE bool bytes_equal(const char *left, const char *right, size_t size) {
    const size_t word = sizeof(uint64_t);
    if (size < word) return memcmp(left, right, size) == 0;
    if (!words_equal(left, right, size - word)) return false;
    return size <= 2 * word ? words_equal(left, right, 0) : memcmp(left, right, size - word) == 0;
}

HF_INLINE bool texts_equal(HfText left, HfText right) {
    if (left.length != right.length) return false;
    if (left.length == 0) return true;
    if (left.wide == right.wide) return bytes_equal(left.units, right.units, left.length << left.wide);
    for (size_t i = 0; i < left.length; i++)
        if (hf_text_at(left, i) != hf_text_at(right, i)) return false;
    return true;
}

HF_INLINE bool strings_equal(id left, id right, BOOL *equal) {
    if (hf_tag(left) == HF_TAG_STRING && hf_tag(right) == HF_TAG_STRING) {
        *equal = left == right;
        return true;
    }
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
    if (!fields || !hf_is_plain_value(wanted)) return false;
    for (*index = 0; *index < fields->count; ++*index)
        if (hf_equal(wanted, fields->elements[*index])) return true;
    *index = NSNotFound;
    return true;
}

NSUInteger hf_hash_reals(const double *reals, size_t count) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0; // for either zero, since the two are equal
        if (reals[i] != 0) memcpy(&bits, &reals[i], sizeof bits);
        hash = (hash ^ bits ^ bits >> 32) * golden_ratio;
    }
    return hash ^ hash >> 32;
}
