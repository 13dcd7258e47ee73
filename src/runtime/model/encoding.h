// Type encodings. <objc/encoding.h> has the public half, and states the limits.
#pragma once
#include "base/memory.h"
#include <objc/encoding.h>
#include <string.h>

// A piece of an encoding or attribute string as a string of its own, to be freed with free().
HF_INLINE char *hf_copy_text(const char *start, size_t length) {
    char *copy = hf_allocate_uncleared(length + 1);
    copy[length] = '\0';
    return memcpy(copy, start, length);
}

// What follows the first type, or null if that type is malformed or past a limit.
const char *hf_encoding_end(const char *text);

// Whether two encodings, of types or of methods, describe the same call. Offsets, qualifiers, field names and what kind
// of object an object is make no difference.
bool hf_encoding_equivalent(const char *first, const char *second);
