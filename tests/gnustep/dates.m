// Calendars, date components and date formatters.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

static NSCalendar *gregorian(void) {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    return calendar;
}

static NSDate *day(NSInteger year, NSInteger month, NSInteger number, NSInteger hour) {
    return [gregorian() dateWithEra:1 year:year month:month day:number hour:hour minute:0 second:0 nanosecond:0];
}

static void copies(void) {
    NSCalendar *calendar = gregorian();
    calendar.firstWeekday = 2;
    NSCalendar *other = [calendar copy];
    CHECK([other isEqual:calendar] && other.hash == calendar.hash && ![other isEqual:@"calendar"]);
    other.firstWeekday = 3;
    CHECK(calendar.firstWeekday == 2);

    NSCalendarUnit units = NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay | NSCalendarUnitCalendar;
    NSDateComponents *parts = [calendar components:units fromDate:day(2023, 2, 28, 0)], *next = [parts copy];
    CHECK([next isEqual:parts] && next.hash == parts.hash);
    next.day++;
    CHECK(![next isEqual:parts] && parts.isValidDate && !next.isValidDate);
    CHECK_OBJECT(parts.date, day(2023, 2, 28, 0));
}

static void calculations(void) {
    NSCalendar *calendar = gregorian();
    calendar.firstWeekday = 2;
    calendar.minimumDaysInFirstWeek = 4;
    NSDateComponents *week = [NSDateComponents new];
    week.yearForWeekOfYear = 2021;
    week.weekOfYear = 1;
    week.weekday = 2;
    CHECK_OBJECT([calendar dateFromComponents:week], day(2021, 1, 4, 0));

    NSDate *odd = [NSDate dateWithTimeIntervalSinceReferenceDate:820000000.1234567];
    CHECK([[calendar dateByAddingUnit:NSCalendarUnitSecond value:1 toDate:odd
                              options:0] timeIntervalSinceDate:odd] == 1);
    NSInteger nanosecond;
    [calendar getHour:NULL minute:NULL second:NULL nanosecond:&nanosecond fromDate:odd];
    CHECK(nanosecond / 1000000 == 123);

    NSDate *start = day(2000, 1, 1, 0);
    CHECK([calendar components:NSCalendarUnitEra | NSCalendarUnitMonth
                      fromDate:start
                        toDate:day(2001, 2, 1, 0)
                       options:0]
              .month == 13);
    dispatch_apply(2000, dispatch_get_global_queue(0, 0), ^(size_t years) {
        NSDate *date = [calendar dateByAddingUnit:NSCalendarUnitYear value:(NSInteger)years toDate:start options:0];
        CHECK([calendar component:NSCalendarUnitYear fromDate:date] == 2000 + (NSInteger)years);
    });
}

static void formatters(void) {
    NSTimeZone.defaultTimeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    NSDate *date = day(2024, 3, 5, 14);
    CHECK_OBJECT([formatter stringFromDate:date], @"");
    formatter.dateFormat = @"yyyy-MM-dd HH";
    CHECK_OBJECT([formatter dateFromString:@"2024-03-05 14"], date);
    CHECK_OBJECT([formatter dateFromString:@"2024-3-5 14"], date);
    CHECK_OBJECT([formatter stringForObjectValue:date], @"2024-03-05 14");
    CHECK(![formatter dateFromString:@"2024-03-05 14:30"] && ![formatter dateFromString:@"2024-13-05 14"]);
    CHECK(![formatter stringFromDate:nil] && ![formatter dateFromString:nil] && ![formatter dateFromString:@""]);

    formatter.lenient = YES;
    formatter.PMSymbol = @"late";
    formatter.shortWeekdaySymbols = @[ @"a", @"b", @"c", @"d", @"e", @"f", @"g" ];
    formatter.dateFormat = @"yyyy-MM-dd";
    CHECK_OBJECT([formatter dateFromString:@"2023-13-01"], day(2024, 1, 1, 0));
    formatter.dateFormat = @"EEE h a";
    CHECK_OBJECT([[formatter copy] stringFromDate:date], @"c 2 late");
    CHECK_OBJECT(formatter.veryShortWeekdaySymbols.firstObject, @"S");

    formatter.dateFormat = @"HH";
    formatter.defaultDate = date;
    CHECK_OBJECT([formatter dateFromString:@"09"], day(2024, 3, 5, 9));
    NSTimeZone.defaultTimeZone = [NSTimeZone timeZoneForSecondsFromGMT:7200];
    CHECK_OBJECT([formatter stringFromDate:date], @"16");
    formatter.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:-3600];
    CHECK_OBJECT([formatter stringFromDate:date], @"13");

    formatter.dateStyle = NSDateFormatterShortStyle;
    CHECK_OBJECT(formatter.dateFormat, @"M/d/yy");
    formatter.doesRelativeDateFormatting = YES;
    CHECK([formatter stringFromDate:NSDate.date].length &&
          ![[formatter stringFromDate:NSDate.date] containsString:@"/"]);
}

static void reference_date(void) {
    NSTimeZone.defaultTimeZone = [NSTimeZone timeZoneForSecondsFromGMT:7200];
    NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:0];
    CHECK(date.timeIntervalSinceReferenceDate == 0);
    CHECK(fabs([date dateByAddingTimeInterval:1e-300].timeIntervalSinceReferenceDate) < 1e-9);
    CHECK([[date dateByAddingTimeInterval:DBL_MAX] compare:NSDate.distantFuture] == NSOrderedDescending);
    CHECK_OBJECT(date.description, @"2001-01-01 00:00:00 +0000");
    CHECK_OBJECT([[NSISO8601DateFormatter new] stringFromDate:date], @"2001-01-01T00:00:00Z");
}

int main(void) {
    @autoreleasepool {
        copies();
        calculations();
        formatters();
        reference_date();
    }
}
