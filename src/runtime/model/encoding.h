// Type encodings. <objc/encoding.h> has the public half, and states the limits.
#pragma once
#include "base/compiler.h"
#include <objc/encoding.h>

// What follows the first type, or null if that type is malformed or past a limit.
const char *hf_encoding_end(const char *text);

// Whether two encodings, of types or of methods, describe the same call. Offsets, qualifiers, field names and what kind
// of object an object is make no difference.
bool hf_encoding_equivalent(const char *first, const char *second);
