// Hashes, compares and copies the strings and numbers that collections mostly hold, without sending them messages.
#pragma once
#include "text.h"

// Gives the value of one of Base's signed integers or booleans, and declines any other object.
HF_INLINE bool hf_integer_value(id object, long long *value) {
    if (hf_tag(object) == HF_TAG_INTEGER) {
        *value = (intptr_t)object >> HF_TAG_BITS;
        return true;
    }
    Class cls = hf_isa(object);
    if (cls == hf_classes.int_number || cls == hf_classes.boolean) {
        *value = ((const HfNumberFields *)object)->int_value;
        return true;
    }
    if (cls != hf_classes.long_number) return false;
    *value = ((const HfNumberFields *)object)->long_value;
    return true;
}

// The same for a double. The tag of a tagged one says how to fill in the three bits that it displaced.
HF_INLINE bool hf_double_value(id object, double *value) {
    uint64_t bits = (uintptr_t)object & ~(uintptr_t)HF_TAG_MASK;
    uint64_t next_bits = bits >> HF_TAG_BITS & HF_TAG_MASK;
    if (hf_tag(object) == HF_TAG_REPEATING_DOUBLE)
        bits |= next_bits;
    else if (hf_tag(object) == HF_TAG_EXTENDED_DOUBLE)
        bits |= next_bits & 1 ? HF_TAG_MASK : 0;
    else if (hf_isa(object) == hf_classes.double_number)
        memcpy(&bits, &((const HfNumberFields *)object)->double_value, sizeof bits);
    else
        return false;
    memcpy(value, &bits, sizeof bits);
    return true;
}

// Gives the order of two integers or of two doubles, unless one is NaN.
HF_INLINE bool hf_compare_numbers(id left, id right, NSComparisonResult *order) {
    long long a, b;
    if (hf_integer_value(left, &a) && hf_integer_value(right, &b)) {
        *order = (NSComparisonResult)((a > b) - (a < b));
        return true;
    }
    double x, y;
    if (!hf_double_value(left, &x) || !hf_double_value(right, &y) || __builtin_isunordered(x, y)) return false;
    *order = (NSComparisonResult)((x > y) - (x < y));
    return true;
}

HF_INLINE bool hf_numbers_equal(id left, id right, BOOL *equal) {
    NSComparisonResult order;
    if (!hf_compare_numbers(left, right, &order)) return false;
    *equal = order == NSOrderedSame;
    return true;
}

// -stringValue for one of Base's signed integers, or nil.
HF_PRIVATE NSString *hf_number_text(id number);

// Tells whether two of Base's strings have the same units, and declines any other objects.
HF_PRIVATE bool hf_strings_equal(id left, id right, BOOL *equal);

HF_PRIVATE NSUInteger hf_hash_in_general(id object);
HF_PRIVATE BOOL hf_equal_in_general(id left, id right);

// What -hash gives for any object.
HF_INLINE NSUInteger hf_hash(id object) {
    if (hf_is_tagged_string(object)) return hf_tagged_hash(object);
    if (hf_tag(object) == HF_TAG_INTEGER && (intptr_t)object > 0) return (unsigned)((intptr_t)object >> HF_TAG_BITS);
    return hf_may_be_known(object) ? hf_hash_in_general(object) : [object hash];
}

// What -isEqual: gives for any objects, except that each equals itself, as in Apple's collections.
HF_INLINE BOOL hf_equal(id left, id right) {
    if (left == right) return YES;
    unsigned tag = hf_tag(left);
    if (tag == hf_tag(right) && (tag == HF_TAG_STRING || tag == HF_TAG_INTEGER)) return NO;
    return hf_may_be_known(left) ? hf_equal_in_general(left, right) : [left isEqual:right];
}

// What -copyWithZone: gives for any object.
HF_INLINE id hf_copy(id object, NSZone *zone) {
    if (hf_tag(object)) return object;
    Class cls = hf_isa(object);
    if (cls == hf_classes.constant_string) return object;
    return cls == hf_classes.narrow_inline_string ? objc_retain(object) : [object copyWithZone:zone];
}

// Whether it is one of Base's strings or integers, which always equal themselves.
HF_INLINE bool hf_is_plain_value(id object) {
    long long integer;
    return hf_is_string(object) || hf_integer_value(object, &integer);
}

// What -class gives for a tagged pointer, or one of Base's strings, arrays or dictionaries. For any other object, Nil.
HF_INLINE Class hf_known_class(id object) {
    if (hf_tag(object)) return object_getClass(object);
    if (!hf_may_be_known(object)) return Nil;
    return hf_array_fields(object) || hf_is_dictionary(object) || hf_is_string(object) ? hf_isa(object) : Nil;
}

// A hash in whose low bits every bit of the numbers counts.
HF_PRIVATE NSUInteger hf_hash_reals(const double *reals, size_t count);

// -indexOfObject: for one of Base's arrays and one of its strings or integers.
HF_PRIVATE bool hf_find_element(id array, id wanted, NSUInteger *index);
