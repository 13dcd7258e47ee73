#import "callbacks.h"

static const void *retain(__unused CFAllocatorRef allocator, const void *value) { return CFRetain(value); }
static const void *copy(__unused CFAllocatorRef allocator, const void *value) { return [(id)value copy]; }
static void release(__unused CFAllocatorRef allocator, const void *value) { CFRelease(value); }

const CFArrayCallBacks kCFTypeArrayCallBacks = {0, retain, release, CFCopyDescription, CFEqual};
const CFSetCallBacks kCFTypeSetCallBacks = {0, retain, release, CFCopyDescription, CFEqual, CFHash};
const CFSetCallBacks kCFCopyStringSetCallBacks = {0, copy, release, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks = {0, retain, release, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks = {0,       copy,  release, CFCopyDescription,
                                                                      CFEqual, CFHash};
const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks = {0, retain, release, CFCopyDescription, CFEqual};

Callbacks hf_read_callbacks(const void *callbacks, size_t size) {
    Callbacks result = {0};
    if (callbacks) memcpy(&result, callbacks, size);
    return result;
}

NSString *hf_describe_value(const Callbacks *callbacks, const void *value) {
    if (!callbacks->copyDescription) return [NSString stringWithFormat:@"<%p>", value];
    return CFBridgingRelease(callbacks->copyDescription(value)) ?: @"(null)";
}

void hf_require_object(id collection, SEL selector, id object) {
    if (object) return;
    [NSException raise:NSInvalidArgumentException
                format:@"-[%@ %s]: an argument is nil", [collection class], sel_getName(selector)];
}

void hf_require_mutable(id collection, bool is_mutable) {
    if (is_mutable) return;
    [NSException raise:NSInternalInconsistencyException
                format:@"an attempt to change the immutable %@ %p", [collection class], collection];
}
