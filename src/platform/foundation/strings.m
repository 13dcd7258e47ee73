#import <Foundation/Foundation.h>

#include <unicode/uregex.h>

static NSString *changed(NSString *string, void (*change)(CFMutableStringRef, CFLocaleRef), NSLocale *locale) {
    NSMutableString *result = [NSMutableString stringWithString:string];
    change((CFMutableStringRef)result, (CFLocaleRef)locale);
    return result;
}

@implementation NSString (HoldfastStrings)

- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)string {
    NSRange all = NSMakeRange(0, self.length);
    return
        [self rangeOfString:string options:NSCaseInsensitiveSearch range:all locale:NSLocale.currentLocale].length > 0;
}

- (BOOL)localizedStandardContainsString:(NSString *)string {
    return [self localizedStandardRangeOfString:string].length > 0;
}

- (NSRange)localizedStandardRangeOfString:(NSString *)string {
    return [self rangeOfString:string
                       options:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch
                         range:NSMakeRange(0, self.length)
                        locale:NSLocale.currentLocale];
}

- (NSComparisonResult)localizedStandardCompare:(NSString *)string {
    NSLocale *locale = NSLocale.currentLocale;
    NSRange all = NSMakeRange(0, self.length);
    NSComparisonResult order = [self compare:string
                                     options:NSCaseInsensitiveSearch | NSNumericSearch
                                       range:all
                                      locale:locale];
    return order != NSOrderedSame ? order : [self compare:string options:0 range:all locale:locale];
}

- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale {
    return changed(self, CFStringUppercase, locale);
}

- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale {
    return changed(self, CFStringLowercase, locale);
}

- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale {
    return changed(self, CFStringCapitalize, locale);
}

- (NSString *)localizedUppercaseString {
    return [self uppercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)localizedLowercaseString {
    return [self lowercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)localizedCapitalizedString {
    return [self capitalizedStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale {
    NSString *result = [[self copy] autorelease];
    if (options & NSCaseInsensitiveSearch) result = [result lowercaseStringWithLocale:locale];
    if (options & NSDiacriticInsensitiveSearch)
        result = [result stringByApplyingTransform:NSStringTransformStripDiacritics reverse:NO];
    // The forms of the other width have ordinary characters as their compatibility mappings.
    if (options & NSWidthInsensitiveSearch)
        result = [result stringByApplyingTransform:@"[\\u3000\\uFF01-\\uFFEE] NFKC" reverse:NO];
    return result;
}

- (NSString *)stringByApplyingTransform:(NSStringTransform)transform reverse:(BOOL)reverse {
    NSMutableString *result = [NSMutableString stringWithString:self];
    return CFStringTransform((CFMutableStringRef)result, NULL, (CFStringRef)transform, reverse != NO) ? result : nil;
}

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)usedLength
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remainingRange {
    UInt8 lossByte = options & NSStringEncodingConversionAllowLossy ? '?' : 0;
    bool isExternal = options & NSStringEncodingConversionExternalRepresentation;
    CFIndex used = 0;
    NSUInteger converted =
        (NSUInteger)CFStringGetBytes((CFStringRef)self, CFRangeMake((CFIndex)range.location, (CFIndex)range.length),
                                     CFStringConvertNSStringEncodingToEncoding(encoding), lossByte, isExternal, buffer,
                                     (CFIndex)MIN(room, (NSUInteger)NSIntegerMax), &used);
    if (usedLength) *usedLength = (NSUInteger)used;
    if (remainingRange) *remainingRange = NSMakeRange(range.location + converted, range.length - converted);
    return converted > 0;
}

@end

@implementation NSAttributedString (HoldfastStrings)

// `runAt` gives the value at an index, and the run that has it within `limit`.
static void enumerate_runs(NSRange rest, NSAttributedStringEnumerationOptions options,
                           id (^runAt)(NSUInteger index, NSRange *run, NSRange limit), NSAttributedString *text,
                           void(NS_NOESCAPE ^ block)(id value, NSRange range, BOOL *stop)) {
    BOOL isReversed = (options & NSAttributedStringEnumerationReverse) != 0;
    BOOL stop = NO;
    while (rest.length && !stop) {
        NSRange run;
        id value = runAt(isReversed ? NSMaxRange(rest) - 1 : rest.location, &run, rest);
        NSUInteger lengthBefore = text.length;
        block(value, run, &stop);
        rest.length -= run.length;
        // The block may have replaced the run with text of another length.
        if (!isReversed) rest.location = NSMaxRange(run) + text.length - lengthBefore;
    }
}

- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void(NS_NOESCAPE ^)(NSDictionary<NSAttributedStringKey, id> *, NSRange, BOOL *))
                                       block {
    id (^runAt)(NSUInteger, NSRange *, NSRange) = ^(NSUInteger index, NSRange *run, NSRange limit) {
        return [self attributesAtIndex:index longestEffectiveRange:run inRange:limit];
    };
    enumerate_runs(range, options, runAt, self, block);
}

- (void)enumerateAttribute:(NSAttributedStringKey)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void(NS_NOESCAPE ^)(id, NSRange, BOOL *))block {
    id (^runAt)(NSUInteger, NSRange *, NSRange) = ^(NSUInteger index, NSRange *run, NSRange limit) {
        return [self attribute:name atIndex:index longestEffectiveRange:run inRange:limit];
    };
    enumerate_runs(range, options, runAt, self, block);
}

@end

@implementation NSRegularExpression (HoldfastStrings)

+ (NSString *)escapedTemplateForString:(NSString *)string {
    string = [string stringByReplacingOccurrencesOfString:@"\\" withString:@"\\\\"];
    return [string stringByReplacingOccurrencesOfString:@"$" withString:@"\\$"];
}

@end

@implementation NSScanner (HoldfastStrings)

- (BOOL)scanUnsignedLongLong:(unsigned long long *)result {
    NSUInteger start = self.scanLocation;
    [self scanString:@"+" intoString:NULL];
    NSString *digits;
    NSCharacterSet *decimal = [NSCharacterSet characterSetWithRange:NSMakeRange('0', 10)];
    if (![self scanCharactersFromSet:decimal intoString:&digits]) {
        self.scanLocation = start;
        return NO;
    }
    // On overflow this gives ULLONG_MAX, as Apple documents.
    if (result) *result = strtoull(digits.UTF8String, NULL, 10);
    return YES;
}

@end

@implementation NSLocale (HoldfastStrings)

- (NSString *)decimalSeparator {
    return [self objectForKey:NSLocaleDecimalSeparator];
}

- (NSString *)groupingSeparator {
    return [self objectForKey:NSLocaleGroupingSeparator];
}

- (NSString *)currencyCode {
    return [self objectForKey:NSLocaleCurrencyCode];
}

- (NSString *)currencySymbol {
    return [self objectForKey:NSLocaleCurrencySymbol];
}

@end

@implementation NSMutableString (HoldfastStrings)

- (BOOL)applyTransform:(NSStringTransform)transform
               reverse:(BOOL)reverse
                 range:(NSRange)range
          updatedRange:(NSRangePointer)updatedRange {
    NSString *result = [[self substringWithRange:range] stringByApplyingTransform:transform reverse:reverse];
    if (!result) return NO;
    [self replaceCharactersInRange:range withString:result];
    if (updatedRange) *updatedRange = NSMakeRange(range.location, result.length);
    return YES;
}

@end

@implementation NSTextCheckingResult (HoldfastStrings)

- (NSRange)rangeWithName:(NSString *)name {
    NSRegularExpression *expression = self.regularExpression;
    uint32_t flags = 0;
    if (expression.options & NSRegularExpressionAllowCommentsAndWhitespace) flags |= UREGEX_COMMENTS;
    UErrorCode status = U_ZERO_ERROR;
    const UChar *pattern = (const void *)[expression.pattern cStringUsingEncoding:NSUTF16StringEncoding];
    URegularExpression *compiled = uregex_open(pattern, (int32_t)expression.pattern.length, flags, NULL, &status);
    int32_t group = uregex_groupNumberFromCName(compiled, name.UTF8String, -1, &status);
    uregex_close(compiled);
    return U_SUCCESS(status) ? [self rangeAtIndex:(NSUInteger)group] : NSMakeRange(NSNotFound, 0);
}

@end
