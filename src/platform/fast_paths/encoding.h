// Converts between strings and the common encodings. Anything malformed, and any byte order mark, is left to Base.
#pragma once
#include "builder.h"

@class NSData;

// A retained string, or nil to decline.
HF_PRIVATE NSString *hf_string_from_bytes(const void *bytes, size_t size, NSStringEncoding encoding);

// Autoreleased data, or nil to decline.
HF_PRIVATE NSData *hf_encode(id string, NSStringEncoding encoding);

// Appends the text's UTF-8, a byte to a unit. Declines at an unpaired surrogate, and has then appended a part.
HF_PRIVATE bool hf_append_utf8(HfBuilder *bytes, HfText text);

// Stores the string and a NUL, if each character is one byte and all of them fit.
HF_PRIVATE bool hf_get_c_string(id string, char *buffer, size_t size, NSStringEncoding encoding);
