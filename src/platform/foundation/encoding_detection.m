// The guesses, and the reading of damaged text, are ICU's.
#import <Foundation/Foundation.h>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

NSString *const NSStringEncodingDetectionSuggestedEncodingsKey = @"NSStringEncodingDetectionSuggestedEncodingsKey";
NSString *const NSStringEncodingDetectionDisallowedEncodingsKey = @"NSStringEncodingDetectionDisallowedEncodingsKey";
NSString *const NSStringEncodingDetectionUseOnlySuggestedEncodingsKey =
    @"NSStringEncodingDetectionUseOnlySuggestedEncodingsKey";
NSString *const NSStringEncodingDetectionAllowLossyKey = @"NSStringEncodingDetectionAllowLossyKey";
NSString *const NSStringEncodingDetectionLossySubstitutionKey = @"NSStringEncodingDetectionLossySubstitutionKey";

// Returns encodings, the likeliest first.
static NSArray *guesses(NSData *data) {
    // Other text is hardly ever valid in these two, whereas statistics can go wrong on a short sample.
    NSMutableArray *encodings =
        [NSMutableArray arrayWithObjects:@(NSASCIIStringEncoding), @(NSUTF8StringEncoding), nil];
    bool has_zeros = data.length > 0 && memchr(data.bytes, 0, data.length);
    if (has_zeros) [encodings removeAllObjects];

    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, data.bytes, (int32_t)MIN(data.length, INT32_MAX), &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    for (int32_t i = 0; U_SUCCESS(status) && i < count; i++) {
        NSString *name = @(ucsdet_getName(matches[i], &status));
        // The encodings that name no byte order drop the mark.
        bool has_mark = [name hasPrefix:@"UTF-"] && name.length == 8 &&
                        ucsdet_getConfidence(matches[i], &status) == 100 &&
                        ucnv_detectUnicodeSignature(data.bytes, (int32_t)MIN(data.length, 4), NULL, &status);
        if (has_mark) name = [name substringToIndex:6];
        CFStringEncoding encoding = CFStringConvertIANACharSetNameToEncoding((CFStringRef)name);
        if (encoding != kCFStringEncodingInvalidId)
            [encodings addObject:@(CFStringConvertEncodingToNSStringEncoding(encoding))];
    }
    ucsdet_close(detector);
    [encodings addObject:@(NSISOLatin1StringEncoding)];
    return encodings;
}

static void substitute(const void *context, UConverterToUnicodeArgs *arguments, __unused const char *bytes,
                       __unused int32_t size, UConverterCallbackReason reason, UErrorCode *status) {
    if (reason > UCNV_IRREGULAR) return;
    NSData *units = [(NSString *)context dataUsingEncoding:NSUTF16LittleEndianStringEncoding];
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, units.bytes, (int32_t)(units.length / sizeof(UChar)), 0, status);
}

static NSString *read_with_losses(NSData *data, NSStringEncoding encoding, NSString *substitution) {
    CFStringRef name = CFStringConvertEncodingToIANACharSetName(CFStringConvertNSStringEncodingToEncoding(encoding));
    if (!name || data.length > INT32_MAX) return nil;
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open([(NSString *)name UTF8String], &status);
    if (!converter) return nil;
    ucnv_setToUCallBack(converter, substitute, substitution, NULL, NULL, &status);
    int32_t length = ucnv_toUChars(converter, NULL, 0, data.bytes, (int32_t)data.length, &status);
    NSMutableData *units = [NSMutableData dataWithLength:(NSUInteger)length * sizeof(UChar)];
    status = U_ZERO_ERROR;
    ucnv_toUChars(converter, units.mutableBytes, length, data.bytes, (int32_t)data.length, &status);
    ucnv_close(converter);
    return U_SUCCESS(status) ? [NSString stringWithCharacters:units.bytes length:(NSUInteger)length] : nil;
}

@implementation NSString (HoldfastEncodingDetection)

+ (NSStringEncoding)stringEncodingForData:(NSData *)data
                          encodingOptions:(NSDictionary *)options
                          convertedString:(NSString **)string
                      usedLossyConversion:(BOOL *)usedLossyConversion {
    NSMutableArray *candidates = [NSMutableArray array];
    [candidates addObjectsFromArray:options[NSStringEncodingDetectionSuggestedEncodingsKey] ?: @[]];
    if (![options[NSStringEncodingDetectionUseOnlySuggestedEncodingsKey] boolValue])
        [candidates addObjectsFromArray:guesses(data)];
    [candidates removeObjectsInArray:options[NSStringEncodingDetectionDisallowedEncodingsKey] ?: @[]];
    bool allows_losses = [options[NSStringEncodingDetectionAllowLossyKey] ?: @YES boolValue];
    NSString *substitution = options[NSStringEncodingDetectionLossySubstitutionKey] ?: @"\uFFFD";

    for (int is_lossy = 0; is_lossy <= allows_losses; is_lossy++) {
        for (NSNumber *candidate in candidates) {
            NSStringEncoding encoding = candidate.unsignedIntegerValue;
            NSString *text = is_lossy ? read_with_losses(data, encoding, substitution)
                                      : [[[NSString alloc] initWithData:data encoding:encoding] autorelease];
            if (!text) continue;
            if (string) *string = text;
            if (usedLossyConversion) *usedLossyConversion = (BOOL)is_lossy;
            return encoding;
        }
    }
    if (string) *string = nil;
    return 0;
}

@end
