// Guessing the encoding of text.
#import <Foundation/NSDictionary.h>
#import <Foundation/NSString.h>

typedef NSString *NSStringEncodingDetectionOptionsKey;
/// Arrays of encodings.
FOUNDATION_EXPORT NSStringEncodingDetectionOptionsKey const NSStringEncodingDetectionSuggestedEncodingsKey;
FOUNDATION_EXPORT NSStringEncodingDetectionOptionsKey const NSStringEncodingDetectionDisallowedEncodingsKey;
/// NO by default.
FOUNDATION_EXPORT NSStringEncodingDetectionOptionsKey const NSStringEncodingDetectionUseOnlySuggestedEncodingsKey;
/// YES by default.
FOUNDATION_EXPORT NSStringEncodingDetectionOptionsKey const NSStringEncodingDetectionAllowLossyKey;
/// What stands for bytes that cannot be read, U+FFFD by default.
FOUNDATION_EXPORT NSStringEncodingDetectionOptionsKey const NSStringEncodingDetectionLossySubstitutionKey;

@interface NSString (HoldfastEncodingDetection)
/// Returns the first encoding that reads all the data, trying the suggested ones before its own guesses. Failing that,
/// it returns the first that reads it with losses, or 0.
+ (NSStringEncoding)stringEncodingForData:(NSData *)data
                          encodingOptions:(NSDictionary<NSStringEncodingDetectionOptionsKey, id> *)options
                          convertedString:(NSString **)string
                      usedLossyConversion:(BOOL *)usedLossyConversion;
@end
