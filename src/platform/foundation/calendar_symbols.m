// A calendar's names for eras, months and days, which are a date formatter's.
#import <Foundation/Foundation.h>

@implementation NSCalendar (HoldfastSymbols)

static NSDateFormatter *formatter_for(NSCalendar *calendar) {
    NSDateFormatter *formatter = [[NSDateFormatter new] autorelease];
    if (calendar.locale.localeIdentifier.length) formatter.locale = calendar.locale;
    formatter.calendar = calendar;
    return formatter;
}

- (NSArray *)eraSymbols {
    return formatter_for(self).eraSymbols;
}

- (NSArray *)longEraSymbols {
    return formatter_for(self).longEraSymbols;
}

- (NSArray *)monthSymbols {
    return formatter_for(self).monthSymbols;
}

- (NSArray *)shortMonthSymbols {
    return formatter_for(self).shortMonthSymbols;
}

- (NSArray *)veryShortMonthSymbols {
    return formatter_for(self).veryShortMonthSymbols;
}

- (NSArray *)standaloneMonthSymbols {
    return formatter_for(self).standaloneMonthSymbols;
}

- (NSArray *)shortStandaloneMonthSymbols {
    return formatter_for(self).shortStandaloneMonthSymbols;
}

- (NSArray *)veryShortStandaloneMonthSymbols {
    return formatter_for(self).veryShortStandaloneMonthSymbols;
}

- (NSArray *)weekdaySymbols {
    return formatter_for(self).weekdaySymbols;
}

- (NSArray *)shortWeekdaySymbols {
    return formatter_for(self).shortWeekdaySymbols;
}

- (NSArray *)veryShortWeekdaySymbols {
    return formatter_for(self).veryShortWeekdaySymbols;
}

- (NSArray *)standaloneWeekdaySymbols {
    return formatter_for(self).standaloneWeekdaySymbols;
}

- (NSArray *)shortStandaloneWeekdaySymbols {
    return formatter_for(self).shortStandaloneWeekdaySymbols;
}

- (NSArray *)veryShortStandaloneWeekdaySymbols {
    return formatter_for(self).veryShortStandaloneWeekdaySymbols;
}

- (NSArray *)quarterSymbols {
    return formatter_for(self).quarterSymbols;
}

- (NSArray *)shortQuarterSymbols {
    return formatter_for(self).shortQuarterSymbols;
}

- (NSArray *)standaloneQuarterSymbols {
    return formatter_for(self).standaloneQuarterSymbols;
}

- (NSArray *)shortStandaloneQuarterSymbols {
    return formatter_for(self).shortStandaloneQuarterSymbols;
}

- (NSString *)AMSymbol {
    return formatter_for(self).AMSymbol;
}

- (NSString *)PMSymbol {
    return formatter_for(self).PMSymbol;
}

@end
