// The names that IANA gives to encodings. ICU knows their aliases.
#import "bridge.h"

#include <unicode/ucnv.h>

static const struct {
    CFStringEncoding encoding;
    NSString *name;
} charsets[] = {
    {kCFStringEncodingUTF8, @"utf-8"},
    {kCFStringEncodingASCII, @"us-ascii"},
    {kCFStringEncodingUTF16, @"utf-16"},
    {kCFStringEncodingUTF16BE, @"utf-16be"},
    {kCFStringEncodingUTF16LE, @"utf-16le"},
    {kCFStringEncodingUTF32, @"utf-32"},
    {kCFStringEncodingUTF32BE, @"utf-32be"},
    {kCFStringEncodingUTF32LE, @"utf-32le"},
    {kCFStringEncodingUTF7, @"utf-7"},
    {kCFStringEncodingMacRoman, @"macintosh"},
    {kCFStringEncodingMacCyrillic, @"x-mac-cyrillic"},
    {kCFStringEncodingISOLatin1, @"iso-8859-1"},
    {kCFStringEncodingISOLatin2, @"iso-8859-2"},
    {kCFStringEncodingISOLatin3, @"iso-8859-3"},
    {kCFStringEncodingISOLatin4, @"iso-8859-4"},
    {kCFStringEncodingISOLatinCyrillic, @"iso-8859-5"},
    {kCFStringEncodingISOLatinArabic, @"iso-8859-6"},
    {kCFStringEncodingISOLatinGreek, @"iso-8859-7"},
    {kCFStringEncodingISOLatinHebrew, @"iso-8859-8"},
    {kCFStringEncodingISOLatin5, @"iso-8859-9"},
    {kCFStringEncodingISOLatin6, @"iso-8859-10"},
    {kCFStringEncodingISOLatinThai, @"iso-8859-11"},
    {kCFStringEncodingISOLatin7, @"iso-8859-13"},
    {kCFStringEncodingISOLatin8, @"iso-8859-14"},
    {kCFStringEncodingISOLatin9, @"iso-8859-15"},
    {kCFStringEncodingISOLatin10, @"iso-8859-16"},
    {kCFStringEncodingWindowsLatin2, @"windows-1250"},
    {kCFStringEncodingWindowsCyrillic, @"windows-1251"},
    {kCFStringEncodingWindowsLatin1, @"windows-1252"},
    {kCFStringEncodingWindowsGreek, @"windows-1253"},
    {kCFStringEncodingWindowsLatin5, @"windows-1254"},
    {kCFStringEncodingWindowsHebrew, @"windows-1255"},
    {kCFStringEncodingWindowsArabic, @"windows-1256"},
    {kCFStringEncodingWindowsBalticRim, @"windows-1257"},
    {kCFStringEncodingWindowsVietnamese, @"windows-1258"},
    {kCFStringEncodingDOSLatinUS, @"cp437"},
    {kCFStringEncodingDOSLatin1, @"cp850"},
    {kCFStringEncodingDOSLatin2, @"cp852"},
    {kCFStringEncodingDOSRussian, @"cp866"},
    {kCFStringEncodingDOSThai, @"cp874"},
    {kCFStringEncodingShiftJIS, @"shift_jis"},
    {kCFStringEncodingDOSJapanese, @"cp932"},
    {kCFStringEncodingDOSChineseSimplif, @"cp936"},
    {kCFStringEncodingDOSKorean, @"cp949"},
    {kCFStringEncodingDOSChineseTrad, @"cp950"},
    {kCFStringEncodingEUC_JP, @"euc-jp"},
    {kCFStringEncodingEUC_KR, @"euc-kr"},
    {kCFStringEncodingEUC_CN, @"gb2312"},
    {kCFStringEncodingGBK_95, @"gbk"},
    {kCFStringEncodingGB_18030_2000, @"gb18030"},
    {kCFStringEncodingBig5, @"big5"},
    {kCFStringEncodingISO_2022_JP, @"iso-2022-jp"},
    {kCFStringEncodingISO_2022_KR, @"iso-2022-kr"},
    {kCFStringEncodingKOI8_R, @"koi8-r"},
    {kCFStringEncodingKOI8_U, @"koi8-u"},
};
enum { CHARSET_COUNT = sizeof charsets / sizeof *charsets };

CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding) {
    for (size_t i = 0; i < CHARSET_COUNT; i++)
        if (charsets[i].encoding == encoding) return (CFStringRef)charsets[i].name;
    return NULL;
}

// Returns the name that ICU gives to all the aliases of an encoding, or null.
static const char *converter_name(NSString *name) {
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_getAlias(name.UTF8String, 0, &status);
}

CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name) {
    if (!name) return kCFStringEncodingInvalidId;
    // Some encodings of the table are aliases of each other to ICU, so their own names come first.
    for (size_t i = 0; i < CHARSET_COUNT; i++)
        if (CFStringCompare(name, (CFStringRef)charsets[i].name, kCFCompareCaseInsensitive) == kCFCompareEqualTo)
            return charsets[i].encoding;
    @autoreleasepool {
        const char *wanted = converter_name((NSString *)name);
        for (size_t i = 0; wanted && i < CHARSET_COUNT; i++)
            if (strcmp(wanted, converter_name(charsets[i].name) ?: "") == 0) return charsets[i].encoding;
    }
    return kCFStringEncodingInvalidId;
}
