#import <Foundation/Foundation.h>

@implementation NSCalendar (HoldfastCalendars)

static NSDate *start_of_unit(NSCalendar *calendar, NSCalendarUnit unit, NSDate *date) {
    NSDate *start = date;
    [calendar rangeOfUnit:unit startDate:&start interval:NULL forDate:date];
    return start;
}

static BOOL is_days_from_today(NSCalendar *calendar, NSDate *date, NSInteger days) {
    NSDate *day = [calendar dateByAddingUnit:NSCalendarUnitDay value:days toDate:NSDate.date options:0];
    return [calendar isDate:date inSameDayAsDate:day];
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSCalendarOptions)options {
    NSDateComponents *components = [[NSDateComponents new] autorelease];
    [components setValue:value forComponent:unit];
    return [self dateByAddingComponents:components toDate:date options:options];
}

- (NSDate *)dateWithEra:(NSInteger)era
                   year:(NSInteger)year
                  month:(NSInteger)month
                    day:(NSInteger)day
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond {
    NSDateComponents *components = [[NSDateComponents new] autorelease];
    components.era = era;
    components.year = year;
    components.month = month;
    components.day = day;
    components.hour = hour;
    components.minute = minute;
    components.second = second;
    components.nanosecond = nanosecond;
    return [self dateFromComponents:components];
}

- (NSDate *)startOfDayForDate:(NSDate *)date {
    return start_of_unit(self, NSCalendarUnitDay, date);
}

- (NSComparisonResult)compareDate:(NSDate *)date toDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit {
    return [start_of_unit(self, unit, date) compare:start_of_unit(self, unit, other)];
}

- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit {
    return [self compareDate:date toDate:other toUnitGranularity:unit] == NSOrderedSame;
}

- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other {
    return [self isDate:date equalToDate:other toUnitGranularity:NSCalendarUnitDay];
}

- (BOOL)isDateInToday:(NSDate *)date {
    return is_days_from_today(self, date, 0);
}

- (BOOL)isDateInYesterday:(NSDate *)date {
    return is_days_from_today(self, date, -1);
}

- (BOOL)isDateInTomorrow:(NSDate *)date {
    return is_days_from_today(self, date, 1);
}

- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit {
    return [self minimumRangeofUnit:unit];
}

@end

@implementation NSDateFormatter (HoldfastCalendars)

- (void)setLocalizedDateFormatFromTemplate:(NSString *)formatTemplate {
    self.dateFormat = [NSDateFormatter dateFormatFromTemplate:formatTemplate options:0 locale:self.locale];
}

@end

@implementation NSDateComponents (HoldfastCoding)

static NSArray<NSString *> *numeric_properties(void) {
    return @[
        @"era", @"year", @"quarter", @"month", @"day", @"hour", @"minute", @"second", @"nanosecond", @"weekday",
        @"weekdayOrdinal", @"weekOfMonth", @"weekOfYear", @"yearForWeekOfYear", @"leapMonth"
    ];
}

+ (BOOL)supportsSecureCoding {
    return YES;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    for (NSString *key in numeric_properties()) [coder encodeInteger:[[self valueForKey:key] integerValue] forKey:key];
    [coder encodeObject:self.calendar forKey:@"calendar"];
    [coder encodeObject:self.timeZone forKey:@"timeZone"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [self init];
    for (NSString *key in numeric_properties())
        if ([coder containsValueForKey:key]) [self setValue:@([coder decodeIntegerForKey:key]) forKey:key];
    NSSet *calendar_classes = [NSSet setWithObjects:NSCalendar.class, NSTimeZone.class, nil];
    self.calendar = [coder decodeObjectOfClasses:calendar_classes forKey:@"calendar"];
    self.timeZone = [coder decodeObjectOfClass:NSTimeZone.class forKey:@"timeZone"];
    return self;
}

@end
