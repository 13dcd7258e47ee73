// The text of NSDateComponentsFormatter. Base's own ignores most settings and every language, so this replaces it.
#import <Foundation/Foundation.h>

#include <unicode/unumberformatter.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static const struct {
    NSCalendarUnit unit;
    const char *name;
} units[] = {{NSCalendarUnitYear, "year"},    {NSCalendarUnitMonth, "month"}, {NSCalendarUnitWeekOfMonth, "week"},
             {NSCalendarUnitDay, "day"},      {NSCalendarUnitHour, "hour"},   {NSCalendarUnitMinute, "minute"},
             {NSCalendarUnitSecond, "second"}};
enum { UNIT_COUNT = sizeof units / sizeof *units, FIRST_CLOCK_UNIT = 4, MOST_CHARACTERS = 128 };

static NSString *measure(NSInteger value, size_t unit, NSDateComponentsFormatterUnitsStyle style, NSLocale *locale) {
    const char *width = "narrow";
    if (style == NSDateComponentsFormatterUnitsStyleShort || style == NSDateComponentsFormatterUnitsStyleBrief)
        width = "short";
    if (style == NSDateComponentsFormatterUnitsStyleFull || style == NSDateComponentsFormatterUnitsStyleSpellOut)
        width = "full-name";
    NSString *skeleton = [NSString stringWithFormat:@"measure-unit/duration-%s unit-width-%s", units[unit].name, width];
    unichar text[MOST_CHARACTERS];
    [skeleton getCharacters:text];
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormatter *formatter =
        unumf_openForSkeletonAndLocale(text, (int32_t)skeleton.length, locale.localeIdentifier.UTF8String, &status);
    UFormattedNumber *result = unumf_openResult(&status);
    unumf_formatInt(formatter, value, result, &status);
    int32_t length = unumf_resultToString(result, text, MOST_CHARACTERS, &status);
    unumf_closeResult(result);
    unumf_close(formatter);
    NSString *measured = U_SUCCESS(status) ? [NSString stringWithCharacters:text length:(NSUInteger)length] : @"";
    if (style != NSDateComponentsFormatterUnitsStyleSpellOut) return measured;
    NSNumberFormatter *numbers = [[NSNumberFormatter new] autorelease];
    numbers.locale = locale;
    numbers.numberStyle = NSNumberFormatterDecimalStyle;
    NSString *digits = [numbers stringFromNumber:@(value)];
    numbers.numberStyle = NSNumberFormatterSpellOutStyle;
    return [measured stringByReplacingOccurrencesOfString:digits withString:[numbers stringFromNumber:@(value)]];
}

@implementation NSDateComponentsFormatter (HoldfastCalendars)

- (void)setCalendar:(NSCalendar *)calendar {
    [self setCalender:calendar];
}

// Returns the indexes in `units` of those to show.
static NSIndexSet *shown_units(NSDateComponentsFormatter *formatter, NSDateComponents *amounts) {
    NSMutableIndexSet *shown = [NSMutableIndexSet indexSet];
    for (size_t i = 0; i < UNIT_COUNT; i++)
        if (formatter.allowedUnits & units[i].unit) [shown addIndex:i];
    NSIndexSet *nonzero = [shown indexesPassingTest:^BOOL(NSUInteger i, BOOL *stop) {
        return [amounts valueForComponent:units[i].unit] != 0;
    }];
    NSUInteger first = nonzero.count ? nonzero.firstIndex : shown.lastIndex;
    NSUInteger last = nonzero.count ? nonzero.lastIndex : shown.lastIndex;
    NSUInteger drops = formatter.zeroFormattingBehavior;
    if (drops == NSDateComponentsFormatterZeroFormattingBehaviorDefault)
        drops = formatter.unitsStyle == NSDateComponentsFormatterUnitsStylePositional
                    ? NSDateComponentsFormatterZeroFormattingBehaviorDropLeading
                    : NSDateComponentsFormatterZeroFormattingBehaviorDropAll;
    __block NSInteger room = formatter.maximumUnitCount ?: UNIT_COUNT;
    return [shown indexesPassingTest:^BOOL(NSUInteger i, BOOL *stop) {
        if (i < first && (drops & NSDateComponentsFormatterZeroFormattingBehaviorDropLeading)) return NO;
        if (i > last && (drops & NSDateComponentsFormatterZeroFormattingBehaviorDropTrailing)) return NO;
        bool is_middle_zero = i > first && i < last && ![nonzero containsIndex:i];
        if (is_middle_zero && (drops & NSDateComponentsFormatterZeroFormattingBehaviorDropMiddle)) return NO;
        return room-- > 0;
    }];
}

- (NSString *)stringFromDate:(NSDate *)start toDate:(NSDate *)end {
    NSCalendar *calendar = self.calendar ?: NSCalendar.currentCalendar;
    NSLocale *locale = calendar.locale.localeIdentifier.length ? calendar.locale : NSLocale.currentLocale;
    NSDateComponents *amounts = [calendar components:self.allowedUnits
                                            fromDate:[start earlierDate:end]
                                              toDate:[start laterDate:end]
                                             options:0];
    NSDateComponentsFormatterUnitsStyle style = self.unitsStyle;
    bool pads = self.zeroFormattingBehavior & NSDateComponentsFormatterZeroFormattingBehaviorPad;
    NSMutableArray *parts = [NSMutableArray array], *clock = [NSMutableArray array];
    [shown_units(self, amounts) enumerateIndexesUsingBlock:^(NSUInteger i, BOOL *stop) {
        NSInteger value = [amounts valueForComponent:units[i].unit];
        if (style == NSDateComponentsFormatterUnitsStylePositional && i >= FIRST_CLOCK_UNIT)
            [clock addObject:[NSString stringWithFormat:@"%0*ld", clock.count || pads ? 2 : 1, value]];
        else
            [parts addObject:measure(value, i, style, locale)];
    }];
    if (clock.count) [parts addObject:[clock componentsJoinedByString:@":"]];
    bool is_terse =
        style <= NSDateComponentsFormatterUnitsStyleAbbreviated || style == NSDateComponentsFormatterUnitsStyleBrief;
    return [NSString stringWithFormat:@"%s%s%@", self.includesApproximationPhrase ? "About " : "",
                                      [end compare:start] < 0 ? "-" : "",
                                      [parts componentsJoinedByString:is_terse ? @" " : @", "]];
}

- (NSString *)stringFromTimeInterval:(NSTimeInterval)interval {
    NSDate *start = self.referenceDate ?: [NSDate dateWithTimeIntervalSinceReferenceDate:0];
    return isfinite(interval) ? [self stringFromDate:start toDate:[start dateByAddingTimeInterval:interval]] : nil;
}

- (NSString *)stringFromDateComponents:(NSDateComponents *)components {
    NSDate *start = self.referenceDate ?: [NSDate dateWithTimeIntervalSinceReferenceDate:0];
    NSCalendar *calendar = self.calendar ?: NSCalendar.currentCalendar;
    return [self stringFromDate:start toDate:[calendar dateByAddingComponents:components toDate:start options:0]];
}

@end
