// CFString, apart from its conversions to and from bytes.
#import "bridge.h"

static NSStringCompareOptions options_from(CFStringCompareFlags flags) {
    // Foundation gives these the same values.
    NSStringCompareOptions options = flags & (kCFCompareCaseInsensitive | kCFCompareBackwards | kCFCompareAnchored |
                                              kCFCompareNumerically | kCFCompareDiacriticInsensitive);
    bool is_literal = !(flags & (kCFCompareNonliteral | kCFCompareLocalized | kCFCompareDiacriticInsensitive));
    return is_literal ? options | NSLiteralSearch : options;
}

static CFRange whole(CFStringRef string) { return CFRangeMake(0, CFStringGetLength(string)); }

CFTypeID CFStringGetTypeID(void) { return (CFTypeID)[NSString class]; }

CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters, CFIndex length) {
    // -initWithCharacters:length: would take a first U+FEFF for a byte-order mark.
    CFIndex size = length * (CFIndex)sizeof *characters;
    if (length > 0 && (characters[0] == 0xFEFF || characters[0] == 0xFFFE))
        return CFStringCreateWithBytes(allocator, (const UInt8 *)characters, size, kCFStringEncodingUTF16LE, false);
    return (CFStringRef)[[NSString alloc] initWithCharacters:characters length:(NSUInteger)length];
}

CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *characters, CFIndex length,
                                               CFAllocatorRef deallocator) {
    CFStringRef string = CFStringCreateWithCharacters(allocator, characters, length);
    CFAllocatorDeallocate(deallocator, (void *)characters);
    return string;
}

CFStringRef CFStringCreateWithSubstring(__unused CFAllocatorRef allocator, CFStringRef string, CFRange range) {
    return HF_RETAINED([(NSString *)string substringWithRange:hf_ns_range(range)]);
}

CFStringRef CFStringCreateCopy(__unused CFAllocatorRef allocator, CFStringRef string) {
    return (CFStringRef)[(NSString *)string copy];
}

CFStringRef CFStringCreateWithFormatAndArguments(__unused CFAllocatorRef allocator, __unused CFDictionaryRef options,
                                                 CFStringRef format, va_list arguments) {
    @autoreleasepool {
        return (CFStringRef)[[NSString alloc] initWithFormat:(NSString *)format arguments:arguments];
    }
}

CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringRef string = CFStringCreateWithFormatAndArguments(allocator, options, format, arguments);
    va_end(arguments);
    return string;
}

CFStringRef CFStringCreateByCombiningStrings(__unused CFAllocatorRef allocator, CFArrayRef strings,
                                             CFStringRef separator) {
    return HF_RETAINED([(NSArray *)strings componentsJoinedByString:(NSString *)separator]);
}

CFArrayRef CFStringCreateArrayBySeparatingStrings(__unused CFAllocatorRef allocator, CFStringRef string,
                                                  CFStringRef separator) {
    return HF_RETAINED([(NSString *)string componentsSeparatedByString:(NSString *)separator]);
}

CFMutableStringRef CFStringCreateMutable(__unused CFAllocatorRef allocator, __unused CFIndex maxLength) {
    return (CFMutableStringRef)[NSMutableString new];
}

CFMutableStringRef CFStringCreateMutableCopy(__unused CFAllocatorRef allocator, __unused CFIndex maxLength,
                                             CFStringRef string) {
    return (CFMutableStringRef)[(NSString *)string mutableCopy];
}

CFIndex CFStringGetLength(CFStringRef string) { return (CFIndex)[(NSString *)string length]; }

UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index) {
    return [(NSString *)string characterAtIndex:(NSUInteger)index];
}

void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *characters) {
    [(NSString *)string getCharacters:characters range:hf_ns_range(range)];
}

SInt32 CFStringGetIntValue(CFStringRef string) {
    @autoreleasepool {
        return [(NSString *)string intValue];
    }
}

double CFStringGetDoubleValue(CFStringRef string) {
    @autoreleasepool {
        return [(NSString *)string doubleValue];
    }
}

CFComparisonResult CFStringCompareWithOptions(CFStringRef left, CFStringRef right, CFRange rangeOfLeft,
                                              CFStringCompareFlags flags) {
    @autoreleasepool {
        NSLocale *locale = flags & kCFCompareLocalized ? [NSLocale currentLocale] : nil;
        return (CFComparisonResult)[(NSString *)left compare:(NSString *)right
                                                     options:options_from(flags)
                                                       range:hf_ns_range(rangeOfLeft)
                                                      locale:locale];
    }
}

CFComparisonResult CFStringCompare(CFStringRef left, CFStringRef right, CFStringCompareFlags flags) {
    return CFStringCompareWithOptions(left, right, whole(left), flags);
}

static Boolean report_found(NSRange range, CFRange *found) {
    if (range.length == 0) return false;
    if (found) *found = hf_cf_range(range);
    return true;
}

Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef wanted, CFRange range, CFStringCompareFlags flags,
                                CFRange *found) {
    @autoreleasepool {
        NSString *text = (NSString *)string;
        NSRange match = [text rangeOfString:(NSString *)wanted options:options_from(flags) range:hf_ns_range(range)];
        return report_found(match, found);
    }
}

CFRange CFStringFind(CFStringRef string, CFStringRef wanted, CFStringCompareFlags flags) {
    CFRange found = CFRangeMake(kCFNotFound, 0);
    CFStringFindWithOptions(string, wanted, whole(string), flags, &found);
    return found;
}

Boolean CFStringFindCharacterFromSet(CFStringRef string, CFCharacterSetRef set, CFRange range,
                                     CFStringCompareFlags flags, CFRange *found) {
    NSRange match = [(NSString *)string rangeOfCharacterFromSet:(NSCharacterSet *)set
                                                        options:options_from(flags)
                                                          range:hf_ns_range(range)];
    return report_found(match, found);
}

Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix) {
    return CFStringFindWithOptions(string, prefix, whole(string), kCFCompareAnchored, NULL);
}

Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix) {
    return CFStringFindWithOptions(string, suffix, whole(string), kCFCompareAnchored | kCFCompareBackwards, NULL);
}

CFRange CFStringGetRangeOfComposedCharactersAtIndex(CFStringRef string, CFIndex index) {
    return hf_cf_range([(NSString *)string rangeOfComposedCharacterSequenceAtIndex:(NSUInteger)index]);
}

void CFStringAppend(CFMutableStringRef string, CFStringRef suffix) {
    [(NSMutableString *)string appendString:(NSString *)suffix];
}

static void append_and_release(CFMutableStringRef string, CFStringRef suffix) {
    if (suffix) CFStringAppend(string, suffix);
    CFRelease(suffix);
}

void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters, CFIndex length) {
    append_and_release(string, CFStringCreateWithCharacters(NULL, characters, length));
}

void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding) {
    append_and_release(string, CFStringCreateWithCString(NULL, text, encoding));
}

void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format,
                                      va_list arguments) {
    append_and_release(string, CFStringCreateWithFormatAndArguments(NULL, options, format, arguments));
}

void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringAppendFormatAndArguments(string, options, format, arguments);
    va_end(arguments);
}

void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement) {
    [(NSMutableString *)string replaceCharactersInRange:hf_ns_range(range) withString:(NSString *)replacement];
}

void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef inserted) {
    CFStringReplace(string, CFRangeMake(index, 0), inserted);
}

void CFStringDelete(CFMutableStringRef string, CFRange range) {
    [(NSMutableString *)string deleteCharactersInRange:hf_ns_range(range)];
}

void CFStringReplaceAll(CFMutableStringRef string, CFStringRef replacement) {
    if (string != replacement) [(NSMutableString *)string setString:(NSString *)replacement];
}

CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef wanted, CFStringRef replacement, CFRange range,
                               CFStringCompareFlags flags) {
    @autoreleasepool {
        return (CFIndex)[(NSMutableString *)string replaceOccurrencesOfString:(NSString *)wanted
                                                                   withString:(NSString *)replacement
                                                                      options:options_from(flags)
                                                                        range:hf_ns_range(range)];
    }
}

// Replaces the string's contents by what the block makes of them.
static void rewrite(CFMutableStringRef string, NSString * (^NS_NOESCAPE change)(NSString *text)) {
    @autoreleasepool {
        NSString *original = [[(NSString *)string copy] autorelease];
        CFStringReplaceAll(string, (CFStringRef)change(original));
    }
}

void CFStringPad(CFMutableStringRef string, CFStringRef padding, CFIndex length, CFIndex indexInPadding) {
    rewrite(string, ^(NSString *text) {
        if ((NSUInteger)length <= text.length) return [text substringToIndex:(NSUInteger)length];
        return [text stringByPaddingToLength:(NSUInteger)length
                                  withString:(NSString *)padding
                             startingAtIndex:(NSUInteger)indexInPadding];
    });
}

void CFStringTrim(CFMutableStringRef string, CFStringRef trimmed) {
    CFRange kept = whole(string);
    CFIndex step = CFStringGetLength(trimmed);
    while (CFStringFindWithOptions(string, trimmed, kept, kCFCompareAnchored, NULL)) {
        kept.location += step;
        kept.length -= step;
    }
    while (CFStringFindWithOptions(string, trimmed, kept, kCFCompareAnchored | kCFCompareBackwards, NULL))
        kept.length -= step;
    rewrite(string, ^(NSString *text) {
        return [text substringWithRange:hf_ns_range(kept)];
    });
}

void CFStringTrimWhitespace(CFMutableStringRef string) {
    rewrite(string, ^(NSString *text) {
        return [text stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceAndNewlineCharacterSet]];
    });
}

void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form) {
    rewrite(string, ^(NSString *text) {
        switch (form) {
        case kCFStringNormalizationFormD: return text.decomposedStringWithCanonicalMapping;
        case kCFStringNormalizationFormKD: return text.decomposedStringWithCompatibilityMapping;
        case kCFStringNormalizationFormC: return text.precomposedStringWithCanonicalMapping;
        case kCFStringNormalizationFormKC: return text.precomposedStringWithCompatibilityMapping;
        }
        hf_misuse("%ld is not a CFStringNormalizationForm", form);
    });
}
