// Sets of characters. NSCharacterSet has the rest.
#ifndef __COREFOUNDATION_CFCHARACTERSET__
#define __COREFOUNDATION_CFCHARACTERSET__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

typedef const struct CF_BRIDGED_TYPE(NSCharacterSet) __CFCharacterSet *CFCharacterSetRef;

typedef CF_ENUM(CFIndex, CFCharacterSetPredefinedSet) {
    kCFCharacterSetControl = 1,
    kCFCharacterSetWhitespace,
    kCFCharacterSetWhitespaceAndNewline,
    kCFCharacterSetDecimalDigit,
    kCFCharacterSetLetter,
    kCFCharacterSetLowercaseLetter,
    kCFCharacterSetUppercaseLetter,
    kCFCharacterSetNonBase,
    kCFCharacterSetDecomposable,
    kCFCharacterSetAlphaNumeric,
    kCFCharacterSetPunctuation,
    kCFCharacterSetIllegal,
    kCFCharacterSetCapitalizedLetter,
    kCFCharacterSetSymbol,
    kCFCharacterSetNewline,
};

CFTypeID CFCharacterSetGetTypeID(void);
CFCharacterSetRef CFCharacterSetGetPredefined(CFCharacterSetPredefinedSet identifier);
CFCharacterSetRef CFCharacterSetCreateWithCharactersInString(CFAllocatorRef allocator, CFStringRef string);
CFCharacterSetRef CFCharacterSetCreateWithCharactersInRange(CFAllocatorRef allocator, CFRange range);
CFCharacterSetRef CFCharacterSetCreateInvertedSet(CFAllocatorRef allocator, CFCharacterSetRef set);
Boolean CFCharacterSetIsCharacterMember(CFCharacterSetRef set, UniChar character);
Boolean CFCharacterSetIsLongCharacterMember(CFCharacterSetRef set, UTF32Char character);

typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableCharacterSet) __CFCharacterSet *CFMutableCharacterSetRef;
CFMutableCharacterSetRef CFCharacterSetCreateMutable(CFAllocatorRef allocator);
CFMutableCharacterSetRef CFCharacterSetCreateMutableCopy(CFAllocatorRef allocator, CFCharacterSetRef set);
void CFCharacterSetAddCharactersInRange(CFMutableCharacterSetRef set, CFRange range);
void CFCharacterSetAddCharactersInString(CFMutableCharacterSetRef set, CFStringRef string);
void CFCharacterSetRemoveCharactersInRange(CFMutableCharacterSetRef set, CFRange range);
void CFCharacterSetRemoveCharactersInString(CFMutableCharacterSetRef set, CFStringRef string);
void CFCharacterSetUnion(CFMutableCharacterSetRef set, CFCharacterSetRef other);
void CFCharacterSetIntersect(CFMutableCharacterSetRef set, CFCharacterSetRef other);
void CFCharacterSetInvert(CFMutableCharacterSetRef set);

CF_API_END

#endif
