#import <Foundation/Foundation.h>

@implementation NSLocale (HoldfastLocales)

- (NSString *)regionCode {
    return [self objectForKey:NSLocaleCountryCode];
}

- (NSString *)calendarIdentifier {
    return [[self objectForKey:NSLocaleCalendar] calendarIdentifier];
}

- (BOOL)usesMetricSystem {
    return [[self objectForKey:NSLocaleUsesMetricSystem] boolValue];
}

- (NSString *)quotationBeginDelimiter {
    return [self objectForKey:NSLocaleQuotationBeginDelimiterKey];
}

- (NSString *)quotationEndDelimiter {
    return [self objectForKey:NSLocaleQuotationEndDelimiterKey];
}

- (NSString *)alternateQuotationBeginDelimiter {
    return [self objectForKey:NSLocaleAlternateQuotationBeginDelimiterKey];
}

- (NSString *)alternateQuotationEndDelimiter {
    return [self objectForKey:NSLocaleAlternateQuotationEndDelimiterKey];
}

- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier {
    return [self displayNameForKey:NSLocaleIdentifier value:identifier];
}

- (NSString *)localizedStringForLanguageCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleLanguageCode value:code];
}

- (NSString *)localizedStringForCountryCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleCountryCode value:code];
}

- (NSString *)localizedStringForScriptCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleScriptCode value:code];
}

- (NSString *)localizedStringForCurrencyCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleCurrencyCode value:code];
}

@end
