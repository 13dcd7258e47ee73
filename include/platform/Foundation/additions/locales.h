// A locale's properties and display names.
#pragma once

@interface NSLocale (HoldfastLocales)
@property(readonly, copy) NSString *regionCode;
@property(readonly, copy) NSString *calendarIdentifier;
@property(readonly) BOOL usesMetricSystem;
@property(readonly, copy) NSString *quotationBeginDelimiter;
@property(readonly, copy) NSString *quotationEndDelimiter;
@property(readonly, copy) NSString *alternateQuotationBeginDelimiter;
@property(readonly, copy) NSString *alternateQuotationEndDelimiter;
- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier;
- (NSString *)localizedStringForLanguageCode:(NSString *)code;
- (NSString *)localizedStringForCountryCode:(NSString *)code;
- (NSString *)localizedStringForScriptCode:(NSString *)code;
- (NSString *)localizedStringForCurrencyCode:(NSString *)code;
@end
