// The methods of Apple's calendars and date formatters that GNUstep Base lacks.
#pragma once

@interface NSCalendar (HoldfastCalendars)
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSCalendarOptions)options;
- (NSDate *)dateWithEra:(NSInteger)era
                   year:(NSInteger)year
                  month:(NSInteger)month
                    day:(NSInteger)day
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond;
- (NSDate *)startOfDayForDate:(NSDate *)date;
- (NSComparisonResult)compareDate:(NSDate *)date toDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other;
- (BOOL)isDateInToday:(NSDate *)date;
- (BOOL)isDateInYesterday:(NSDate *)date;
- (BOOL)isDateInTomorrow:(NSDate *)date;
- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit;
@end

@interface NSDateComponents (HoldfastCoding) <NSSecureCoding>
@end

@interface NSDateFormatter (HoldfastCalendars)
- (void)setLocalizedDateFormatFromTemplate:(NSString *)formatTemplate;
@end

@interface NSCalendar (HoldfastSearching)
- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date;
- (NSDateComponents *)components:(NSCalendarUnit)units
              fromDateComponents:(NSDateComponents *)start
                toDateComponents:(NSDateComponents *)end
                         options:(NSCalendarOptions)options;
- (NSDate *)dateWithEra:(NSInteger)era
      yearForWeekOfYear:(NSInteger)year
             weekOfYear:(NSInteger)week
                weekday:(NSInteger)weekday
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond;
- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options;
- (BOOL)isDateInWeekend:(NSDate *)date;
- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)components;

/// These find exact matches, as with NSCalendarMatchStrictly, and obey NSCalendarSearchBackwards.
- (NSDate *)nextDateAfterDate:(NSDate *)date
           matchingComponents:(NSDateComponents *)components
                      options:(NSCalendarOptions)options;
- (NSDate *)nextDateAfterDate:(NSDate *)date
                 matchingUnit:(NSCalendarUnit)unit
                        value:(NSInteger)value
                      options:(NSCalendarOptions)options;
- (NSDate *)nextDateAfterDate:(NSDate *)date
                 matchingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                      options:(NSCalendarOptions)options;
- (NSDate *)dateBySettingUnit:(NSCalendarUnit)unit
                        value:(NSInteger)value
                       ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options;
- (void)enumerateDatesStartingAfterDate:(NSDate *)date
                     matchingComponents:(NSDateComponents *)components
                                options:(NSCalendarOptions)options
                             usingBlock:(void(NS_NOESCAPE ^)(NSDate *date, BOOL isExact, BOOL *stop))block;
@end

@interface NSCalendar (HoldfastSymbols)
@property(readonly, copy) NSArray<NSString *> *eraSymbols;
@property(readonly, copy) NSArray<NSString *> *longEraSymbols;
@property(readonly, copy) NSArray<NSString *> *monthSymbols;
@property(readonly, copy) NSArray<NSString *> *shortMonthSymbols;
@property(readonly, copy) NSArray<NSString *> *veryShortMonthSymbols;
@property(readonly, copy) NSArray<NSString *> *standaloneMonthSymbols;
@property(readonly, copy) NSArray<NSString *> *shortStandaloneMonthSymbols;
@property(readonly, copy) NSArray<NSString *> *veryShortStandaloneMonthSymbols;
@property(readonly, copy) NSArray<NSString *> *weekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *shortWeekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *veryShortWeekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *standaloneWeekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *shortStandaloneWeekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *veryShortStandaloneWeekdaySymbols;
@property(readonly, copy) NSArray<NSString *> *quarterSymbols;
@property(readonly, copy) NSArray<NSString *> *shortQuarterSymbols;
@property(readonly, copy) NSArray<NSString *> *standaloneQuarterSymbols;
@property(readonly, copy) NSArray<NSString *> *shortStandaloneQuarterSymbols;
@property(readonly, copy) NSString *AMSymbol;
@property(readonly, copy) NSString *PMSymbol;
@end

@interface NSDateComponents (HoldfastCalendars)
- (BOOL)isLeapMonth;
@end

@interface NSDateComponentsFormatter (HoldfastCalendars)
- (void)setCalendar:(NSCalendar *)calendar;
@end
