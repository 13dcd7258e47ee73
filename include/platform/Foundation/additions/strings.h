// The methods of Apple's strings and text classes that GNUstep Base lacks.
#pragma once

typedef NSString *NSStringTransform;

#if __has_feature(objc_arc)
#define HOLDFAST_TRANSFORM(name) ((__bridge NSStringTransform)(name))
#else
#define HOLDFAST_TRANSFORM(name) ((NSStringTransform)(name))
#endif

#define NSStringTransformFullwidthToHalfwidth HOLDFAST_TRANSFORM(kCFStringTransformFullwidthHalfwidth)
#define NSStringTransformHiraganaToKatakana HOLDFAST_TRANSFORM(kCFStringTransformHiraganaKatakana)
#define NSStringTransformLatinToCyrillic HOLDFAST_TRANSFORM(kCFStringTransformLatinCyrillic)
#define NSStringTransformLatinToArabic @"Latin-Arabic"
#define NSStringTransformLatinToHangul @"Latin-Hangul"
#define NSStringTransformLatinToHebrew @"Latin-Hebrew"
#define NSStringTransformLatinToHiragana @"Latin-Hiragana"
#define NSStringTransformLatinToKatakana @"Latin-Katakana"
#define NSStringTransformLatinToThai @"Latin-Thai"
#define NSStringTransformLatinToGreek HOLDFAST_TRANSFORM(kCFStringTransformLatinGreek)
#define NSStringTransformMandarinToLatin HOLDFAST_TRANSFORM(kCFStringTransformMandarinLatin)
#define NSStringTransformStripCombiningMarks HOLDFAST_TRANSFORM(kCFStringTransformStripCombiningMarks)
#define NSStringTransformStripDiacritics HOLDFAST_TRANSFORM(kCFStringTransformStripDiacritics)
#define NSStringTransformToLatin HOLDFAST_TRANSFORM(kCFStringTransformToLatin)
#define NSStringTransformToUnicodeName HOLDFAST_TRANSFORM(kCFStringTransformToUnicodeName)
#define NSStringTransformToXMLHex HOLDFAST_TRANSFORM(kCFStringTransformToXMLHex)

@interface NSString (HoldfastStrings)
- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)string;
- (BOOL)localizedStandardContainsString:(NSString *)string;
- (NSRange)localizedStandardRangeOfString:(NSString *)string;
- (NSComparisonResult)localizedStandardCompare:(NSString *)string;

- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale;
@property(readonly, copy) NSString *localizedUppercaseString;
@property(readonly, copy) NSString *localizedLowercaseString;
@property(readonly, copy) NSString *localizedCapitalizedString;

- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale;
- (NSString *)stringByApplyingTransform:(NSStringTransform)transform reverse:(BOOL)reverse;

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)usedLength
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remainingRange;
@end

@interface NSAttributedString (HoldfastStrings)
typedef NS_OPTIONS(NSUInteger, NSAttributedStringEnumerationOptions) {
    NSAttributedStringEnumerationReverse = 1UL << 1,
    NSAttributedStringEnumerationLongestEffectiveRangeNotRequired = 1UL << 20,
};
- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void(NS_NOESCAPE ^)(NSDictionary<NSAttributedStringKey, id> *attributes,
                                                        NSRange range, BOOL *stop))block;
- (void)enumerateAttribute:(NSAttributedStringKey)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void(NS_NOESCAPE ^)(id value, NSRange range, BOOL *stop))block;
@end

@interface NSRegularExpression (HoldfastStrings)
+ (NSString *)escapedTemplateForString:(NSString *)string;
@end

@interface NSScanner (HoldfastStrings)
- (BOOL)scanUnsignedLongLong:(unsigned long long *)result;
@end

@interface NSLocale (HoldfastStrings)
@property(readonly, copy) NSString *decimalSeparator;
@property(readonly, copy) NSString *groupingSeparator;
@property(readonly, copy) NSString *currencyCode;
@property(readonly, copy) NSString *currencySymbol;
@end

@interface NSMutableString (HoldfastStrings)
- (BOOL)applyTransform:(NSStringTransform)transform
               reverse:(BOOL)reverse
                 range:(NSRange)range
          updatedRange:(NSRangePointer)updatedRange;
@end

@interface NSTextCheckingResult (HoldfastStrings)
- (NSRange)rangeWithName:(NSString *)name;
@end
