// Strings. Lengths and ranges count UTF-16 units.
#ifndef __COREFOUNDATION_CFSTRING__
#define __COREFOUNDATION_CFSTRING__
#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFCharacterSet.h>
#include <CoreFoundation/CFData.h>
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFLocale.h>

CF_API_BEGIN

#ifndef __OBJC__
#define CFSTR(literal) ((CFStringRef)__builtin___CFStringMakeConstantString("" literal ""))
#elif __has_feature(objc_arc)
#define CFSTR(literal) ((__bridge CFStringRef) @"" literal)
#else
#define CFSTR(literal) ((CFStringRef) @"" literal)
#endif

typedef UInt32 CFStringEncoding;
#define kCFStringEncodingInvalidId 0xffffffffU
typedef CF_ENUM(CFStringEncoding, CFStringBuiltInEncodings) {
    kCFStringEncodingMacRoman = 0,
    kCFStringEncodingWindowsLatin1 = 0x0500,
    kCFStringEncodingISOLatin1 = 0x0201,
    kCFStringEncodingNextStepLatin = 0x0B01,
    kCFStringEncodingASCII = 0x0600,
    kCFStringEncodingUnicode = 0x0100,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingNonLossyASCII = 0x0BFF,
    kCFStringEncodingUTF16 = 0x0100,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF16LE = 0x14000100,
    kCFStringEncodingUTF32 = 0x0c000100,
    kCFStringEncodingUTF32BE = 0x18000100,
    kCFStringEncodingUTF32LE = 0x1c000100,
};

typedef CF_OPTIONS(CFOptionFlags, CFStringCompareFlags) {
    kCFCompareCaseInsensitive = 1,
    kCFCompareBackwards = 4,
    kCFCompareAnchored = 8,
    kCFCompareNonliteral = 16,
    kCFCompareLocalized = 32,
    kCFCompareNumerically = 64,
    kCFCompareDiacriticInsensitive = 128,
};

typedef CF_ENUM(CFIndex, CFStringNormalizationForm) {
    kCFStringNormalizationFormD,
    kCFStringNormalizationFormKD,
    kCFStringNormalizationFormC,
    kCFStringNormalizationFormKC,
};

CFTypeID CFStringGetTypeID(void);

/// Those that take bytes return null if they are not valid in the encoding. Those named ...NoCopy do copy, as Apple's
/// may, and free the original at once unless the deallocator is kCFAllocatorNull.
CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding);
CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding,
                                            CFAllocatorRef deallocator);
CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex size,
                                    CFStringEncoding encoding, Boolean isExternal);
CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex size,
                                          CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator);
CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data,
                                                     CFStringEncoding encoding);
CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters, CFIndex length);
CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *characters, CFIndex length,
                                               CFAllocatorRef deallocator);
CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string, CFRange range);
CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string);
CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, ...)
    CF_FORMAT_FUNCTION(3, 4);
CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format,
                                                 va_list arguments) CF_FORMAT_FUNCTION(3, 0);
CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef allocator, CFArrayRef strings, CFStringRef separator);
CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef allocator, CFStringRef string, CFStringRef separator);
CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex maxLength);
CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex maxLength, CFStringRef string);

CFIndex CFStringGetLength(CFStringRef string);
UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index);
void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *characters);
/// These return null unless the string is a literal that is stored in the form asked for. As on a Mac, the caller must
/// be ready to copy the characters instead.
const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding);
const UniChar *CFStringGetCharactersPtr(CFStringRef string);
Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size, CFStringEncoding encoding);
/// Converts as much as fits, and returns the length of that. A character that the encoding lacks becomes `lossByte`, or
/// ends the conversion if that is 0. With no buffer, it only measures.
CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte,
                         Boolean isExternal, UInt8 *buffer, CFIndex size, CFIndex *used);
CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string, CFStringEncoding encoding,
                                               UInt8 lossByte);
SInt32 CFStringGetIntValue(CFStringRef string);
double CFStringGetDoubleValue(CFStringRef string);

CFComparisonResult CFStringCompare(CFStringRef left, CFStringRef right, CFStringCompareFlags flags);
CFComparisonResult CFStringCompareWithOptions(CFStringRef left, CFStringRef right, CFRange rangeOfLeft,
                                              CFStringCompareFlags flags);
CFRange CFStringFind(CFStringRef string, CFStringRef wanted, CFStringCompareFlags flags);
Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef wanted, CFRange range, CFStringCompareFlags flags,
                                CFRange *found);
Boolean CFStringFindCharacterFromSet(CFStringRef string, CFCharacterSetRef set, CFRange range,
                                     CFStringCompareFlags flags, CFRange *found);
Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix);
Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix);
CFRange CFStringGetRangeOfComposedCharactersAtIndex(CFStringRef string, CFIndex index);

void CFStringAppend(CFMutableStringRef string, CFStringRef suffix);
void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters, CFIndex length);
void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding);
void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...)
    CF_FORMAT_FUNCTION(3, 4);
void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format,
                                      va_list arguments) CF_FORMAT_FUNCTION(3, 0);
void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef inserted);
void CFStringDelete(CFMutableStringRef string, CFRange range);
void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement);
void CFStringReplaceAll(CFMutableStringRef string, CFStringRef replacement);
CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef wanted, CFStringRef replacement, CFRange range,
                               CFStringCompareFlags flags);
void CFStringPad(CFMutableStringRef string, CFStringRef padding, CFIndex length, CFIndex indexInPadding);
void CFStringTrim(CFMutableStringRef string, CFStringRef trimmed);
void CFStringTrimWhitespace(CFMutableStringRef string);
void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale);
void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale);
void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale);
void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form);

/// The transform is one of the constants or any identifier of ICU's. A range, if given, becomes that of the result.
Boolean CFStringTransform(CFMutableStringRef string, CFRange *range, CFStringRef transform, Boolean reverse);
extern const CFStringRef kCFStringTransformStripCombiningMarks, kCFStringTransformStripDiacritics,
    kCFStringTransformToLatin, kCFStringTransformMandarinLatin, kCFStringTransformFullwidthHalfwidth,
    kCFStringTransformHiraganaKatakana, kCFStringTransformLatinKatakana, kCFStringTransformLatinHiragana,
    kCFStringTransformLatinHangul, kCFStringTransformLatinArabic, kCFStringTransformLatinHebrew,
    kCFStringTransformLatinThai, kCFStringTransformLatinCyrillic, kCFStringTransformLatinGreek,
    kCFStringTransformToXMLHex, kCFStringTransformToUnicodeName;

Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding);
/// The list ends with kCFStringEncodingInvalidId.
const CFStringEncoding *CFStringGetListOfAvailableEncodings(void);
CFStringEncoding CFStringGetSystemEncoding(void);
CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding);
CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding);
unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding);
CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding);
CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name);
CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding);

CF_INLINE Boolean CFStringIsSurrogateHighCharacter(UniChar unit) { return (unit & 0xFC00) == 0xD800; }
CF_INLINE Boolean CFStringIsSurrogateLowCharacter(UniChar unit) { return (unit & 0xFC00) == 0xDC00; }

CF_INLINE UTF32Char CFStringGetLongCharacterForSurrogatePair(UniChar high, UniChar low) {
    return 0x10000 + ((UTF32Char)(high - 0xD800) << 10) + (UTF32Char)(low - 0xDC00);
}

/// Returns false, and stores the character itself, if it needs no pair.
CF_INLINE Boolean CFStringGetSurrogatePairForLongCharacter(UTF32Char character, UniChar *units) {
    Boolean needsPair = character > 0xFFFF && character <= 0x10FFFF;
    if (units && needsPair) {
        units[0] = (UniChar)(0xD800 + ((character - 0x10000) >> 10));
        units[1] = (UniChar)(0xDC00 + (character & 0x3FF));
    } else if (units) {
        units[0] = (UniChar)character;
    }
    return needsPair;
}

/// Reads a range of a string in pieces, to spare a call for each character. Indices are relative to the range.
enum { __kCFStringInlineBufferLength = 64 };
typedef struct {
    UniChar buffer[__kCFStringInlineBufferLength];
    CFStringRef theString;
    CFRange rangeToBuffer;
    CFIndex bufferedRangeStart;
    CFIndex bufferedRangeEnd;
} CFStringInlineBuffer;

CF_INLINE void CFStringInitInlineBuffer(CFStringRef string, CFStringInlineBuffer *buffer, CFRange range) {
    buffer->theString = string;
    buffer->rangeToBuffer = range;
    buffer->bufferedRangeStart = 0;
    buffer->bufferedRangeEnd = 0;
}

/// Returns 0 for an index outside the range.
CF_INLINE UniChar CFStringGetCharacterFromInlineBuffer(CFStringInlineBuffer *buffer, CFIndex index) {
    if (index < 0 || index >= buffer->rangeToBuffer.length) return 0;
    if (index < buffer->bufferedRangeStart || index >= buffer->bufferedRangeEnd) {
        CFIndex start = index - index % __kCFStringInlineBufferLength;
        CFIndex length = buffer->rangeToBuffer.length - start;
        if (length > __kCFStringInlineBufferLength) length = __kCFStringInlineBufferLength;
        CFRange piece = CFRangeMake(buffer->rangeToBuffer.location + start, length);
        CFStringGetCharacters(buffer->theString, piece, buffer->buffer);
        buffer->bufferedRangeStart = start;
        buffer->bufferedRangeEnd = start + length;
    }
    return buffer->buffer[index - buffer->bufferedRangeStart];
}

CF_API_END

#endif
