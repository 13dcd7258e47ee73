// How a collection treats the pointers that it holds, which need not be objects and may be null.
#pragma once
#import "bridge.h"

// The callbacks of sets, which those of arrays and dictionaries are the same as or a prefix of.
typedef CFSetCallBacks Callbacks;

// Reads any of those structures, or null for no callbacks.
#define HF_CALLBACKS(pointer) hf_read_callbacks(pointer, sizeof *(pointer))
Callbacks hf_read_callbacks(const void *callbacks, size_t size);

static inline const void *hf_retain_value(const Callbacks *callbacks, const void *value) {
    return callbacks->retain ? callbacks->retain(kCFAllocatorSystemDefault, value) : value;
}

static inline void hf_release_value(const Callbacks *callbacks, const void *value) {
    if (callbacks->release) callbacks->release(kCFAllocatorSystemDefault, value);
}

static inline bool hf_values_equal(const Callbacks *callbacks, const void *left, const void *right) {
    return left == right || (callbacks->equal && callbacks->equal(left, right));
}

// Whether the values are objects that the collection retains, as Foundation's own collections assume.
static inline bool hf_holds_objects(const Callbacks *callbacks) {
    return callbacks->release == kCFTypeSetCallBacks.release;
}

NSString *hf_describe_value(const Callbacks *callbacks, const void *value);

// Raises NSInvalidArgumentException for nil, as Foundation's methods do. Only the C functions can store null.
void hf_require_object(id collection, SEL selector, id object);

// Raises NSInternalInconsistencyException if the collection was made immutable.
void hf_require_mutable(id collection, bool is_mutable);
