// The changes to a CFString that ICU makes: transliteration, and case by the rules of a locale.
#import "bridge.h"

#include <unicode/ustring.h>
#include <unicode/utrans.h>

const CFStringRef kCFStringTransformStripCombiningMarks = CFSTR("NFD; [:Mark:] Remove; NFC");
const CFStringRef kCFStringTransformStripDiacritics = CFSTR("NFD; [:Nonspacing Mark:] Remove; NFC");
const CFStringRef kCFStringTransformToLatin = CFSTR("Any-Latin");
const CFStringRef kCFStringTransformMandarinLatin = CFSTR("Han-Latin");
const CFStringRef kCFStringTransformFullwidthHalfwidth = CFSTR("Fullwidth-Halfwidth");
const CFStringRef kCFStringTransformHiraganaKatakana = CFSTR("Hiragana-Katakana");
const CFStringRef kCFStringTransformLatinKatakana = CFSTR("Latin-Katakana");
const CFStringRef kCFStringTransformLatinHiragana = CFSTR("Latin-Hiragana");
const CFStringRef kCFStringTransformLatinHangul = CFSTR("Latin-Hangul");
const CFStringRef kCFStringTransformLatinArabic = CFSTR("Latin-Arabic");
const CFStringRef kCFStringTransformLatinHebrew = CFSTR("Latin-Hebrew");
const CFStringRef kCFStringTransformLatinThai = CFSTR("Latin-Thai");
const CFStringRef kCFStringTransformLatinCyrillic = CFSTR("Latin-Cyrillic");
const CFStringRef kCFStringTransformLatinGreek = CFSTR("Latin-Greek");
const CFStringRef kCFStringTransformToXMLHex = CFSTR("[^\\u0020-\\u007E] Any-Hex/XML");
const CFStringRef kCFStringTransformToUnicodeName = CFSTR("[^\\u0020-\\u007E] Any-Name");

// Writes the changed text to `output`, and returns its length, as ICU's functions do.
typedef int32_t (^Change)(UChar *output, int32_t room, const UChar *input, int32_t length, UErrorCode *status);

UniChar *hf_copy_characters(CFStringRef string, CFRange range) {
    hf_require_cf_range("CFString", range, MIN(CFStringGetLength(string), INT32_MAX));
    UChar *characters = hf_allocated(calloc((size_t)range.length + 1, sizeof *characters));
    CFStringGetCharacters(string, range, characters);
    return characters;
}

// Updates the range to that of the result.
static bool apply(CFMutableStringRef string, CFRange *range, NS_NOESCAPE Change change) {
    UChar *input = hf_copy_characters(string, *range);
    UChar *output = NULL;
    int32_t length = 0;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    for (int32_t room = (int32_t)range->length; status == U_BUFFER_OVERFLOW_ERROR; room = length) {
        output = hf_allocated(reallocarray(output, (size_t)room + 1, sizeof *output));
        status = U_ZERO_ERROR;
        length = change(output, room, input, (int32_t)range->length, &status);
    }
    if (U_SUCCESS(status)) {
        CFStringRef result = CFStringCreateWithCharacters(NULL, output, length);
        CFStringReplace(string, *range, result);
        CFRelease(result);
        range->length = length;
    }
    free(input);
    free(output);
    return U_SUCCESS(status);
}

static UTransliterator *open_transliterator(CFStringRef transform, bool reverse) {
    // The inverses of these two must not be limited by the filter.
    if (reverse && transform == kCFStringTransformToXMLHex) transform = CFSTR("Any-Hex/XML");
    if (reverse && transform == kCFStringTransformToUnicodeName) transform = CFSTR("Any-Name");
    UChar *identifier = hf_copy_characters(transform, CFRangeMake(0, CFStringGetLength(transform)));
    UErrorCode status = U_ZERO_ERROR;
    UTransDirection direction = reverse ? UTRANS_REVERSE : UTRANS_FORWARD;
    UTransliterator *transliterator = utrans_openU(identifier, -1, direction, NULL, 0, NULL, &status);
    free(identifier);
    return transliterator;
}

Boolean CFStringTransform(CFMutableStringRef string, CFRange *range, CFStringRef transform, Boolean reverse) {
    UTransliterator *transliterator = open_transliterator(transform, reverse);
    if (!transliterator) return false;
    CFRange whole = CFRangeMake(0, CFStringGetLength(string));
    Change change = ^(UChar *output, int32_t room, const UChar *input, int32_t length, UErrorCode *status) {
        u_memcpy(output, input, length);
        int32_t limit = length;
        utrans_transUChars(transliterator, output, &length, room, 0, &limit, status);
        return length;
    };
    bool succeeded = apply(string, range ?: &whole, change);
    utrans_close(transliterator);
    return succeeded;
}

typedef int32_t CaseMapping(UChar *output, int32_t room, const UChar *input, int32_t length, const char *locale,
                            UErrorCode *status);

static void map_case(CFMutableStringRef string, CFLocaleRef locale, CaseMapping *mapping) {
    @autoreleasepool {
        const char *name = [(NSLocale *)locale localeIdentifier].UTF8String ?: "";
        CFRange whole = CFRangeMake(0, CFStringGetLength(string));
        apply(string, &whole, ^(UChar *output, int32_t room, const UChar *input, int32_t length, UErrorCode *status) {
            return mapping(output, room, input, length, name, status);
        });
    }
}

static int32_t capitalize(UChar *output, int32_t room, const UChar *input, int32_t length, const char *locale,
                          UErrorCode *status) {
    return u_strToTitle(output, room, input, length, NULL, locale, status);
}

void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale) { map_case(string, locale, u_strToLower); }
void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale) { map_case(string, locale, u_strToUpper); }
void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale) { map_case(string, locale, capitalize); }
