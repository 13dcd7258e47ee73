// What the functions of Core Foundation share. They are a thin layer over Foundation, compiled without ARC.
//
// Their callers may be C code with no autorelease pool, so none leaves an object in the caller's.
#pragma once
#import "darwin/misuse.h"
#import <Foundation/Foundation.h>

// Evaluates to the object, retained, and releases whatever the expression has autoreleased.
#define HF_RETAINED(...)                                                                                               \
    ({                                                                                                                 \
        void *retained;                                                                                                \
        @autoreleasepool {                                                                                             \
            retained = [(__VA_ARGS__) retain];                                                                         \
        }                                                                                                              \
        retained;                                                                                                      \
    })

static inline NSRange hf_ns_range(CFRange range) {
    return NSMakeRange((NSUInteger)range.location, (NSUInteger)range.length);
}

static inline CFRange hf_cf_range(NSRange range) {
    if (range.location == NSNotFound) return CFRangeMake(kCFNotFound, 0);
    return CFRangeMake((CFIndex)range.location, (CFIndex)range.length);
}

static inline NSStringEncoding hf_ns_encoding(CFStringEncoding encoding) {
    return (NSStringEncoding)CFStringConvertEncodingToNSStringEncoding(encoding);
}

// Raises NSRangeException unless the range lies within the first `count` indices.
void hf_require_cf_range(const char *function, CFRange range, CFIndex count);

// Returns the characters of a range, and a final 0, in memory from malloc. Their number fits ICU's 32 bits.
UniChar *hf_copy_characters(CFStringRef string, CFRange range);
