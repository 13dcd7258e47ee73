// Finding and matching dates by their components.
#import <Foundation/Foundation.h>

#include <unicode/ucal.h>

// From the largest to the smallest. `span` is the unit during which the component stays the same.
static const struct {
    NSCalendarUnit unit, span;
} searchable[] = {
    {NSCalendarUnitEra, NSCalendarUnitYear},
    {NSCalendarUnitYear, NSCalendarUnitYear},
    {NSCalendarUnitQuarter, NSCalendarUnitMonth},
    {NSCalendarUnitMonth, NSCalendarUnitMonth},
    {NSCalendarUnitYearForWeekOfYear, NSCalendarUnitDay},
    {NSCalendarUnitWeekOfYear, NSCalendarUnitDay},
    {NSCalendarUnitWeekOfMonth, NSCalendarUnitDay},
    {NSCalendarUnitWeekdayOrdinal, NSCalendarUnitDay},
    {NSCalendarUnitWeekday, NSCalendarUnitDay},
    {NSCalendarUnitDay, NSCalendarUnitDay},
    {NSCalendarUnitHour, NSCalendarUnitHour},
    {NSCalendarUnitMinute, NSCalendarUnitMinute},
    {NSCalendarUnitSecond, NSCalendarUnitSecond},
};
enum { SEARCHABLE_COUNT = sizeof searchable / sizeof *searchable };

// Enough to reach any combination of day and weekday, and to give up on one that never occurs.
enum { MOST_SEARCH_STEPS = 20000 };

// Returns the span of the largest component that differs, or 0 if all match.
static NSCalendarUnit first_mismatch(NSCalendar *calendar, NSDate *date, NSDateComponents *wanted) {
    for (size_t i = 0; i < SEARCHABLE_COUNT; i++) {
        NSInteger value = [wanted valueForComponent:searchable[i].unit];
        if (value != NSDateComponentUndefined && value != [calendar component:searchable[i].unit fromDate:date])
            return searchable[i].span;
    }
    return 0;
}

static NSCalendarUnit smallest_span(NSDateComponents *components) {
    for (size_t i = SEARCHABLE_COUNT; i-- > 0;)
        if ([components valueForComponent:searchable[i].unit] != NSDateComponentUndefined) return searchable[i].span;
    return 0;
}

// Returns the first moment after the span that holds the date, or the last second before it.
static NSDate *leave_span(NSCalendar *calendar, NSCalendarUnit span, NSDate *date, bool backwards) {
    NSDate *start = date;
    NSTimeInterval length = 1;
    [calendar rangeOfUnit:span startDate:&start interval:&length forDate:date];
    return [start dateByAddingTimeInterval:backwards ? -1 : length];
}

@implementation NSCalendar (HoldfastSearching)

- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date {
    NSCalendar *calendar = [[self copy] autorelease];
    calendar.timeZone = zone;
    NSCalendarUnit units = NSCalendarUnitNanosecond;
    for (size_t i = 0; i < SEARCHABLE_COUNT; i++) units |= searchable[i].unit;
    NSDateComponents *components = [calendar components:units fromDate:date];
    components.calendar = calendar;
    components.timeZone = zone;
    return components;
}

- (NSDateComponents *)components:(NSCalendarUnit)units
              fromDateComponents:(NSDateComponents *)start
                toDateComponents:(NSDateComponents *)end
                         options:(NSCalendarOptions)options {
    return [self components:units
                   fromDate:[start.calendar ?: self dateFromComponents:start]
                     toDate:[end.calendar ?: self dateFromComponents:end]
                    options:options];
}

- (NSDate *)dateWithEra:(NSInteger)era
      yearForWeekOfYear:(NSInteger)year
             weekOfYear:(NSInteger)week
                weekday:(NSInteger)weekday
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond {
    NSDateComponents *components = [[NSDateComponents new] autorelease];
    components.era = era;
    components.yearForWeekOfYear = year;
    components.weekOfYear = week;
    components.weekday = weekday;
    components.hour = hour;
    components.minute = minute;
    components.second = second;
    components.nanosecond = nanosecond;
    return [self dateFromComponents:components];
}

- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options {
    NSCalendarUnit units = NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay;
    NSDateComponents *components = [self components:units fromDate:date];
    components.hour = hour;
    components.minute = minute;
    components.second = second;
    return [self dateFromComponents:components];
}

- (BOOL)isDateInWeekend:(NSDate *)date {
    UErrorCode status = U_ZERO_ERROR;
    const char *locale = (self.locale ?: NSLocale.currentLocale).localeIdentifier.UTF8String;
    UCalendar *calendar = ucal_open(u"UTC", -1, locale, UCAL_DEFAULT, &status);
    UCalendarDaysOfWeek weekday = (UCalendarDaysOfWeek)[self component:NSCalendarUnitWeekday fromDate:date];
    UCalendarWeekdayType type = ucal_getDayOfWeekType(calendar, weekday, &status);
    ucal_close(calendar);
    return U_SUCCESS(status) && type != UCAL_WEEKDAY;
}

- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)components {
    return first_mismatch(self, date, components) == 0;
}

- (NSDate *)nextDateAfterDate:(NSDate *)date
           matchingComponents:(NSDateComponents *)components
                      options:(NSCalendarOptions)options {
    NSCalendarUnit smallest = smallest_span(components);
    if (!smallest) return nil;
    bool backwards = options & NSCalendarSearchBackwards;
    NSDate *candidate = backwards ? [date dateByAddingTimeInterval:-0.001] : leave_span(self, smallest, date, false);
    for (int step = 0; step < MOST_SEARCH_STEPS; step++) {
        NSCalendarUnit span = first_mismatch(self, candidate, components);
        if (!span) {
            [self rangeOfUnit:smallest startDate:&candidate interval:NULL forDate:candidate];
            return candidate;
        }
        candidate = leave_span(self, span, candidate, backwards);
    }
    return nil;
}

- (NSDate *)nextDateAfterDate:(NSDate *)date
                 matchingUnit:(NSCalendarUnit)unit
                        value:(NSInteger)value
                      options:(NSCalendarOptions)options {
    NSDateComponents *components = [[NSDateComponents new] autorelease];
    [components setValue:value forComponent:unit];
    return [self nextDateAfterDate:date matchingComponents:components options:options];
}

- (NSDate *)nextDateAfterDate:(NSDate *)date
                 matchingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                      options:(NSCalendarOptions)options {
    NSDateComponents *components = [[NSDateComponents new] autorelease];
    components.hour = hour;
    components.minute = minute;
    components.second = second;
    return [self nextDateAfterDate:date matchingComponents:components options:options];
}

- (NSDate *)dateBySettingUnit:(NSCalendarUnit)unit
                        value:(NSInteger)value
                       ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options {
    if ([self component:unit fromDate:date] == value) return date;
    return [self nextDateAfterDate:date matchingUnit:unit value:value options:options];
}

- (void)enumerateDatesStartingAfterDate:(NSDate *)date
                     matchingComponents:(NSDateComponents *)components
                                options:(NSCalendarOptions)options
                             usingBlock:(void(NS_NOESCAPE ^)(NSDate *, BOOL, BOOL *))block {
    BOOL stop = NO;
    while (!stop && (date = [self nextDateAfterDate:date matchingComponents:components options:options]))
        block(date, YES, &stop);
}

@end

@implementation NSDateComponents (HoldfastCalendars)

- (BOOL)isLeapMonth {
    return self.leapMonth;
}

@end
