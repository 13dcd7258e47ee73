// CFString's encodings, and its conversions to and from bytes.
#import "bridge.h"

#import <pthread.h>

// Foundation's number for an encoding is Core Foundation's with this bit set, except for those of the table.
static const NSUInteger derived_encoding = 0x80000000;

static const struct {
    CFStringEncoding core;
    NSStringEncoding foundation;
} irregular_encodings[] = {
    {kCFStringEncodingUTF8, NSUTF8StringEncoding},
    {kCFStringEncodingASCII, NSASCIIStringEncoding},
    {kCFStringEncodingUnicode, NSUnicodeStringEncoding},
    {kCFStringEncodingMacRoman, NSMacOSRomanStringEncoding},
    {kCFStringEncodingISOLatin1, NSISOLatin1StringEncoding},
    {kCFStringEncodingISOLatin2, NSISOLatin2StringEncoding},
    {kCFStringEncodingNextStepLatin, NSNEXTSTEPStringEncoding},
    {kCFStringEncodingNonLossyASCII, NSNonLossyASCIIStringEncoding},
    {kCFStringEncodingMacSymbol, NSSymbolStringEncoding},
    {kCFStringEncodingEUC_JP, NSJapaneseEUCStringEncoding},
    {kCFStringEncodingDOSJapanese, NSShiftJISStringEncoding},
    {kCFStringEncodingShiftJIS, NSShiftJISStringEncoding},
    {kCFStringEncodingISO_2022_JP, NSISO2022JPStringEncoding},
    {kCFStringEncodingWindowsLatin1, NSWindowsCP1252StringEncoding},
    {kCFStringEncodingWindowsLatin2, NSWindowsCP1250StringEncoding},
    {kCFStringEncodingWindowsCyrillic, NSWindowsCP1251StringEncoding},
    {kCFStringEncodingWindowsGreek, NSWindowsCP1253StringEncoding},
    {kCFStringEncodingWindowsLatin5, NSWindowsCP1254StringEncoding},
};
enum { IRREGULAR_COUNT = sizeof irregular_encodings / sizeof *irregular_encodings };

unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding) {
    for (size_t i = 0; i < IRREGULAR_COUNT; i++)
        if (irregular_encodings[i].core == encoding) return irregular_encodings[i].foundation;
    return encoding | derived_encoding;
}

CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding) {
    for (size_t i = 0; i < IRREGULAR_COUNT; i++)
        if (irregular_encodings[i].foundation == encoding) return irregular_encodings[i].core;
    if (encoding == kCFStringEncodingInvalidId || !(encoding & derived_encoding)) return kCFStringEncodingInvalidId;
    return (CFStringEncoding)(encoding & ~derived_encoding);
}

static CFStringEncoding *available_encodings;

static void list_encodings(void) {
    const NSStringEncoding *all = [NSString availableStringEncodings];
    size_t count = 0;
    while (all[count]) count++;
    available_encodings = hf_allocated(calloc(count + 1, sizeof *available_encodings));
    CFStringEncoding *next = available_encodings;
    for (size_t i = 0; i < count; i++) {
        *next = CFStringConvertNSStringEncodingToEncoding(all[i]);
        if (*next != kCFStringEncodingInvalidId) next++;
    }
    *next = kCFStringEncodingInvalidId;
}

const CFStringEncoding *CFStringGetListOfAvailableEncodings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_encodings);
    return available_encodings;
}

Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding) {
    for (const NSStringEncoding *each = [NSString availableStringEncodings]; *each; each++)
        if (*each == hf_ns_encoding(encoding)) return true;
    return false;
}

CFStringEncoding CFStringGetSystemEncoding(void) {
    return CFStringConvertNSStringEncodingToEncoding([NSString defaultCStringEncoding]);
}

// Returns an equal string that is never freed, for the functions whose callers do not own the result.
static CFStringRef permanent(NSString *name) {
    static NSMutableSet *names;
    if (!name) return NULL;
    @synchronized([NSString class]) {
        if (!names) names = [NSMutableSet new];
        if (![names member:name]) [names addObject:name];
        return (CFStringRef)[names member:name];
    }
}

CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding) {
    if (!CFStringIsEncodingAvailable(encoding)) return NULL;
    @autoreleasepool {
        return permanent([NSString localizedNameOfStringEncoding:hf_ns_encoding(encoding)]);
    }
}

CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding) {
    // No encoding needs more for a UTF-16 unit than ISO 2022 with a shift before and after it.
    CFIndex unit_size = 12;
    switch (encoding) {
    case kCFStringEncodingASCII:
    case kCFStringEncodingISOLatin1:
    case kCFStringEncodingMacRoman:
    case kCFStringEncodingWindowsLatin1: unit_size = 1; break;
    case kCFStringEncodingUTF16:
    case kCFStringEncodingUTF16BE:
    case kCFStringEncodingUTF16LE: unit_size = 2; break;
    case kCFStringEncodingUTF8: unit_size = 3; break;
    case kCFStringEncodingUTF32:
    case kCFStringEncodingUTF32BE:
    case kCFStringEncodingUTF32LE: unit_size = 4; break;
    }
    CFIndex size;
    return __builtin_mul_overflow(length, unit_size, &size) ? kCFNotFound : size;
}

// The size of the byte-order mark that an external representation starts with, or 0 if the encoding has none.
static CFIndex mark_size(CFStringEncoding encoding) {
    if (encoding == kCFStringEncodingUTF16) return 2;
    return encoding == kCFStringEncodingUTF32 ? 4 : 0;
}

static const UInt8 little_endian_mark[] = {0xFF, 0xFE, 0, 0};
static const UInt8 big_endian_mark[] = {0, 0, 0xFE, 0xFF};

static CFStringEncoding with_byte_order(CFStringEncoding encoding, bool is_big_endian) {
    if (encoding == kCFStringEncodingUTF16) return is_big_endian ? kCFStringEncodingUTF16BE : kCFStringEncodingUTF16LE;
    if (encoding == kCFStringEncodingUTF32) return is_big_endian ? kCFStringEncodingUTF32BE : kCFStringEncodingUTF32LE;
    return encoding;
}

CFStringRef CFStringCreateWithBytes(__unused CFAllocatorRef allocator, const UInt8 *bytes, CFIndex size,
                                    CFStringEncoding encoding, Boolean isExternal) {
    size_t mark = (size_t)mark_size(encoding);
    bool may_have_mark = isExternal && mark > 0 && (size_t)size >= mark;
    bool is_big_endian = may_have_mark && memcmp(bytes, big_endian_mark + sizeof big_endian_mark - mark, mark) == 0;
    bool is_little_endian = may_have_mark && memcmp(bytes, little_endian_mark, mark) == 0;
    size_t skipped = is_big_endian || is_little_endian ? mark : 0;
    @autoreleasepool {
        NSStringEncoding ordered = hf_ns_encoding(with_byte_order(encoding, is_big_endian));
        return (CFStringRef)[[NSString alloc] initWithBytes:bytes + skipped
                                                     length:(size_t)size - skipped
                                                   encoding:ordered];
    }
}

CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex size,
                                          CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator) {
    CFStringRef string = CFStringCreateWithBytes(allocator, bytes, size, encoding, isExternal);
    if (string) CFAllocatorDeallocate(deallocator, (void *)bytes);
    return string;
}

CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding) {
    return CFStringCreateWithCStringNoCopy(allocator, text, encoding, kCFAllocatorNull);
}

CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding,
                                            CFAllocatorRef deallocator) {
    CFIndex size = (CFIndex)strlen(text);
    return CFStringCreateWithBytesNoCopy(allocator, (const UInt8 *)text, size, encoding, false, deallocator);
}

CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data,
                                                     CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, CFDataGetBytePtr(data), CFDataGetLength(data), encoding, true);
}

// The low bits of a literal's flags.
enum { LITERAL_ASCII = 0, LITERAL_UTF16 = 2, LITERAL_FORM_MASK = 3 };

static const void *literal_contents(CFStringRef string, uint32_t form) {
    if (object_getClass((id)string) != [NSConstantString class]) return NULL;
    NSConstantString *literal = (NSConstantString *)(id)string;
    return (literal->flags & LITERAL_FORM_MASK) == form ? literal->nxcsptr : NULL;
}

const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
    bool extends_ascii = encoding == kCFStringEncodingUTF8 || CFStringGetMaximumSizeForEncoding(1, encoding) == 1;
    return extends_ascii ? literal_contents(string, LITERAL_ASCII) : NULL;
}

const UniChar *CFStringGetCharactersPtr(CFStringRef string) { return literal_contents(string, LITERAL_UTF16); }

// Where converted bytes go. With no buffer, they are only counted.
typedef struct {
    UInt8 *buffer;
    CFIndex room;
    CFIndex used;
} Output;

static bool write_bytes(Output *output, const void *bytes, CFIndex size) {
    if (output->buffer && size > output->room - output->used) return false;
    if (output->buffer && size > 0) memcpy(output->buffer + output->used, bytes, (size_t)size);
    output->used += size;
    return true;
}

static bool starts_with_pair(CFStringRef string, CFRange range) {
    return range.length >= 2 && CFStringIsSurrogateHighCharacter(CFStringGetCharacterAtIndex(string, range.location)) &&
           CFStringIsSurrogateLowCharacter(CFStringGetCharacterAtIndex(string, range.location + 1));
}

// Returns the length of what was converted. A range that fails or does not fit is tried again in halves.
static CFIndex convert(CFStringRef string, CFRange range, NSStringEncoding encoding, UInt8 loss_byte, Output *output) {
    if (range.length == 0) return 0;
    bool is_one_character = range.length == 1 || (range.length == 2 && starts_with_pair(string, range));
    // Each character takes half a byte or more for each of its units, so a long range is known not to fit.
    bool may_fit = !output->buffer || range.length / 2 <= output->room - output->used;
    if (may_fit) @autoreleasepool {
            NSData *data = [[(NSString *)string substringWithRange:hf_ns_range(range)] dataUsingEncoding:encoding];
            if (data && write_bytes(output, data.bytes, (CFIndex)data.length)) return range.length;
            if (!data && is_one_character && loss_byte && write_bytes(output, &loss_byte, 1)) return range.length;
        }
    if (is_one_character) return 0;

    CFIndex half = range.length / 2;
    if (starts_with_pair(string, CFRangeMake(range.location + half - 1, 2))) half++;
    CFIndex converted = convert(string, CFRangeMake(range.location, half), encoding, loss_byte, output);
    if (converted < half) return converted;
    CFRange rest = CFRangeMake(range.location + half, range.length - half);
    return half + convert(string, rest, encoding, loss_byte, output);
}

CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte,
                         Boolean isExternal, UInt8 *buffer, CFIndex size, CFIndex *used) {
    hf_require_cf_range(__func__, range, CFStringGetLength(string));
    Output output = {.buffer = buffer, .room = size};
    CFIndex converted = 0;
    if (!isExternal || write_bytes(&output, little_endian_mark, mark_size(encoding)))
        converted = convert(string, range, hf_ns_encoding(with_byte_order(encoding, false)), lossByte, &output);
    if (used) *used = output.used;
    return converted;
}

Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size, CFStringEncoding encoding) {
    if (!buffer || size < 1) return false;
    CFRange whole = CFRangeMake(0, CFStringGetLength(string));
    CFIndex used;
    CFIndex converted = CFStringGetBytes(string, whole, encoding, 0, false, (UInt8 *)buffer, size - 1, &used);
    buffer[used] = '\0';
    return converted == whole.length;
}

CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string, CFStringEncoding encoding,
                                               UInt8 lossByte) {
    CFRange whole = CFRangeMake(0, CFStringGetLength(string));
    CFIndex size;
    if (CFStringGetBytes(string, whole, encoding, lossByte, true, NULL, 0, &size) < whole.length) return NULL;
    UInt8 *bytes = hf_allocated(malloc((size_t)size + 1));
    CFStringGetBytes(string, whole, encoding, lossByte, true, bytes, size, NULL);
    return CFDataCreateWithBytesNoCopy(allocator, bytes, size, kCFAllocatorMalloc);
}
