// The types of which only a few functions are here: dates, UUIDs, locales, character sets and errors.
#import "bridge.h"

const CFTimeInterval kCFAbsoluteTimeIntervalSince1970 = 978307200.0;
const CFTimeInterval kCFAbsoluteTimeIntervalSince1904 = 3061152000.0;

CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) { return [NSDate timeIntervalSinceReferenceDate]; }

CFTypeID CFDateGetTypeID(void) { return (CFTypeID)[NSDate class]; }

CFDateRef CFDateCreate(__unused CFAllocatorRef allocator, CFAbsoluteTime time) {
    return (CFDateRef)[[NSDate alloc] initWithTimeIntervalSinceReferenceDate:time];
}

CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date) { return [(NSDate *)date timeIntervalSinceReferenceDate]; }

CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other) {
    return [(NSDate *)date timeIntervalSinceDate:(NSDate *)other];
}

CFComparisonResult CFDateCompare(CFDateRef left, CFDateRef right, __unused void *context) {
    return (CFComparisonResult)[(NSDate *)left compare:(NSDate *)right];
}

CFTypeID CFUUIDGetTypeID(void) { return (CFTypeID)[NSUUID class]; }
CFUUIDRef CFUUIDCreate(__unused CFAllocatorRef allocator) { return (CFUUIDRef)[NSUUID new]; }

CFUUIDRef CFUUIDCreateFromString(__unused CFAllocatorRef allocator, CFStringRef string) {
    return HF_RETAINED([[[NSUUID alloc] initWithUUIDString:(NSString *)string] autorelease]);
}

CFUUIDRef CFUUIDCreateFromUUIDBytes(__unused CFAllocatorRef allocator, CFUUIDBytes bytes) {
    return (CFUUIDRef)[[NSUUID alloc] initWithUUIDBytes:(UInt8 *)&bytes];
}

CFStringRef CFUUIDCreateString(__unused CFAllocatorRef allocator, CFUUIDRef uuid) {
    return HF_RETAINED([(NSUUID *)uuid UUIDString]);
}

CFUUIDBytes CFUUIDGetUUIDBytes(CFUUIDRef uuid) {
    CFUUIDBytes bytes;
    [(NSUUID *)uuid getUUIDBytes:(UInt8 *)&bytes];
    return bytes;
}

CFTypeID CFLocaleGetTypeID(void) { return (CFTypeID)[NSLocale class]; }

CFLocaleRef CFLocaleCreate(__unused CFAllocatorRef allocator, CFStringRef identifier) {
    return HF_RETAINED([NSLocale localeWithLocaleIdentifier:(NSString *)identifier]);
}

CFLocaleRef CFLocaleCopyCurrent(void) { return HF_RETAINED([NSLocale currentLocale]); }

// Base keeps this locale, and each predefined set of characters, for good.
CFLocaleRef CFLocaleGetSystem(void) {
    @autoreleasepool {
        return (CFLocaleRef)[NSLocale systemLocale];
    }
}

CFStringRef CFLocaleGetIdentifier(CFLocaleRef locale) { return (CFStringRef)[(NSLocale *)locale localeIdentifier]; }

CFTypeID CFCharacterSetGetTypeID(void) { return (CFTypeID)[NSCharacterSet class]; }

static NSCharacterSet *predefined_set(CFCharacterSetPredefinedSet identifier) {
    switch (identifier) {
    case kCFCharacterSetControl: return [NSCharacterSet controlCharacterSet];
    case kCFCharacterSetWhitespace: return [NSCharacterSet whitespaceCharacterSet];
    case kCFCharacterSetWhitespaceAndNewline: return [NSCharacterSet whitespaceAndNewlineCharacterSet];
    case kCFCharacterSetDecimalDigit: return [NSCharacterSet decimalDigitCharacterSet];
    case kCFCharacterSetLetter: return [NSCharacterSet letterCharacterSet];
    case kCFCharacterSetLowercaseLetter: return [NSCharacterSet lowercaseLetterCharacterSet];
    case kCFCharacterSetUppercaseLetter: return [NSCharacterSet uppercaseLetterCharacterSet];
    case kCFCharacterSetNonBase: return [NSCharacterSet nonBaseCharacterSet];
    case kCFCharacterSetDecomposable: return [NSCharacterSet decomposableCharacterSet];
    case kCFCharacterSetAlphaNumeric: return [NSCharacterSet alphanumericCharacterSet];
    case kCFCharacterSetPunctuation: return [NSCharacterSet punctuationCharacterSet];
    case kCFCharacterSetIllegal: return [NSCharacterSet illegalCharacterSet];
    case kCFCharacterSetCapitalizedLetter: return [NSCharacterSet capitalizedLetterCharacterSet];
    case kCFCharacterSetSymbol: return [NSCharacterSet symbolCharacterSet];
    case kCFCharacterSetNewline: return [NSCharacterSet newlineCharacterSet];
    }
    hf_misuse("%ld is not a CFCharacterSetPredefinedSet", identifier);
}

CFCharacterSetRef CFCharacterSetGetPredefined(CFCharacterSetPredefinedSet identifier) {
    @autoreleasepool {
        return (CFCharacterSetRef)predefined_set(identifier);
    }
}

CFCharacterSetRef CFCharacterSetCreateWithCharactersInString(__unused CFAllocatorRef allocator, CFStringRef string) {
    return HF_RETAINED([NSCharacterSet characterSetWithCharactersInString:(NSString *)string]);
}

CFCharacterSetRef CFCharacterSetCreateWithCharactersInRange(__unused CFAllocatorRef allocator, CFRange range) {
    return HF_RETAINED([NSCharacterSet characterSetWithRange:hf_ns_range(range)]);
}

CFCharacterSetRef CFCharacterSetCreateInvertedSet(__unused CFAllocatorRef allocator, CFCharacterSetRef set) {
    return HF_RETAINED([(NSCharacterSet *)set invertedSet]);
}

Boolean CFCharacterSetIsCharacterMember(CFCharacterSetRef set, UniChar character) {
    return [(NSCharacterSet *)set characterIsMember:character] != NO;
}

Boolean CFCharacterSetIsLongCharacterMember(CFCharacterSetRef set, UTF32Char character) {
    return [(NSCharacterSet *)set longCharacterIsMember:character] != NO;
}

const CFStringRef kCFErrorDomainPOSIX = CFSTR("NSPOSIXErrorDomain");
const CFStringRef kCFErrorDomainOSStatus = CFSTR("NSOSStatusErrorDomain");
const CFStringRef kCFErrorDomainCocoa = CFSTR("NSCocoaErrorDomain");
const CFStringRef kCFErrorLocalizedDescriptionKey = CFSTR("NSLocalizedDescription");
const CFStringRef kCFErrorLocalizedFailureReasonKey = CFSTR("NSLocalizedFailureReason");
const CFStringRef kCFErrorLocalizedRecoverySuggestionKey = CFSTR("NSLocalizedRecoverySuggestion");
const CFStringRef kCFErrorUnderlyingErrorKey = CFSTR("NSUnderlyingError");
const CFStringRef kCFErrorDescriptionKey = CFSTR("NSDescription");

CFTypeID CFErrorGetTypeID(void) { return (CFTypeID)[NSError class]; }

CFErrorRef CFErrorCreate(__unused CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code,
                         CFDictionaryRef userInfo) {
    return (CFErrorRef)[[NSError alloc] initWithDomain:(NSString *)domain code:code userInfo:(NSDictionary *)userInfo];
}

CFErrorDomain CFErrorGetDomain(CFErrorRef error) { return (CFErrorDomain)[(NSError *)error domain]; }
CFIndex CFErrorGetCode(CFErrorRef error) { return [(NSError *)error code]; }
CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error) { return HF_RETAINED([(NSError *)error userInfo] ?: @{}); }
CFStringRef CFErrorCopyDescription(CFErrorRef error) { return HF_RETAINED([(NSError *)error localizedDescription]); }

CFStringRef CFErrorCopyFailureReason(CFErrorRef error) {
    return HF_RETAINED([(NSError *)error localizedFailureReason]);
}
