// A journal: it imports entries from a log, exports them with formatters, and saves and loads them as a property list
// and as an archive. An operation is one entry.
#import "program.h"

@interface JournalEntry : NSObject <NSCoding>
@property(nonatomic, strong) NSDate *date;
@property(nonatomic, copy) NSString *text;
@property(nonatomic, copy) NSArray<NSString *> *tags;
@property(nonatomic) double amount;
@end

@implementation JournalEntry
- (instancetype)initWithCoder:(NSCoder *)coder {
    if ((self = [super init])) {
        _date = [coder decodeObjectForKey:@"date"];
        _text = [coder decodeObjectForKey:@"text"];
        _tags = [coder decodeObjectForKey:@"tags"];
        _amount = [coder decodeDoubleForKey:@"amount"];
    }
    return self;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:self.date forKey:@"date"];
    [coder encodeObject:self.text forKey:@"text"];
    [coder encodeObject:self.tags forKey:@"tags"];
    [coder encodeDouble:self.amount forKey:@"amount"];
}

- (NSDictionary *)propertyList {
    return @{@"date" : self.date, @"text" : self.text, @"tags" : self.tags, @"amount" : @(self.amount)};
}
@end

static NSString *write_log(long count) {
    NSMutableString *log = [NSMutableString string];
    unsigned long state = 4;
    for (long i = 0; i < count; i++) {
        [log appendFormat:@"%ld %.2f | Paid %@ & sons", 1700000000 + i * 3600,
                          (double)(next_random(&state) % 900000) / 4, word_for(next_random(&state) % 5000)];
        [log appendFormat:@" #%@ for the #%@\n", word_for(skewed_random(&state, 200)), word_for((unsigned long)i % 9)];
    }
    return log;
}

static NSArray<JournalEntry *> *import_log(NSString *log) {
    NSRegularExpression *tag = [NSRegularExpression regularExpressionWithPattern:@"#(\\w+)" options:0 error:NULL];
    NSMutableArray *entries = [NSMutableArray array];
    NSScanner *scanner = [NSScanner scannerWithString:log];
    while (!scanner.isAtEnd) {
        long long seconds;
        double amount;
        NSString *text;
        REQUIRE([scanner scanLongLong:&seconds] && [scanner scanDouble:&amount]);
        REQUIRE([scanner scanString:@"|" intoString:NULL]);
        REQUIRE([scanner scanUpToCharactersFromSet:NSCharacterSet.newlineCharacterSet intoString:&text]);
        NSMutableArray *tags = [NSMutableArray array];
        for (NSTextCheckingResult *match in [tag matchesInString:text options:0 range:NSMakeRange(0, text.length)])
            [tags addObject:[text substringWithRange:[match rangeAtIndex:1]]];
        REQUIRE(tags.count == 2);
        JournalEntry *entry = [JournalEntry new];
        entry.date = [NSDate dateWithTimeIntervalSince1970:(double)seconds];
        entry.amount = amount;
        entry.text = text;
        entry.tags = tags;
        [entries addObject:entry];
    }
    return entries;
}

static NSString *export_table(NSArray<JournalEntry *> *entries) {
    NSLocale *locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    NSDateFormatter *dates = [NSDateFormatter new];
    dates.locale = locale;
    dates.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    dates.dateFormat = @"yyyy-MM-dd HH:mm";
    NSNumberFormatter *amounts = [NSNumberFormatter new];
    amounts.locale = locale;
    amounts.numberStyle = NSNumberFormatterDecimalStyle;
    NSMutableString *table = [NSMutableString string];
    for (JournalEntry *entry in entries) {
        NSString *escaped = [entry.text stringByReplacingOccurrencesOfString:@"&" withString:@"&amp;"];
        [table appendFormat:@"<tr><td>%@<td>%@<td>%@\n", [dates stringFromDate:entry.date],
                            [amounts stringFromNumber:@(entry.amount)], escaped];
    }
    return table;
}

static void save_and_load_list(NSArray<JournalEntry *> *entries, NSPropertyListFormat format) {
    NSArray *list = [entries valueForKey:@"propertyList"];
    NSData *saved = [NSPropertyListSerialization dataWithPropertyList:list format:format options:0 error:NULL];
    NSString *attachment = [saved base64EncodedStringWithOptions:0];
    NSData *received = [[NSData alloc] initWithBase64EncodedString:attachment options:0];
    NSArray *loaded = [NSPropertyListSerialization propertyListWithData:received options:0 format:NULL error:NULL];
    REQUIRE([loaded isEqualToArray:list]);
}

static void save_and_load_archive(NSArray<JournalEntry *> *entries) {
    NSData *saved = [NSKeyedArchiver archivedDataWithRootObject:entries];
    NSArray<JournalEntry *> *loaded = [NSKeyedUnarchiver unarchiveObjectWithData:saved];
    REQUIRE([loaded.lastObject.propertyList isEqual:entries.lastObject.propertyList]);
}

// Each day is a document of its own. Saving many entries in one takes unpatched Base quadratic time, which would
// outweigh everything else.
static void save_days(NSArray<JournalEntry *> *entries, NSUInteger days, void (^save)(NSArray<JournalEntry *> *)) {
    enum { entries_per_day = 8 };
    for (NSUInteger day = 0; day < days; day++)
        save([entries subarrayWithRange:NSMakeRange(day * entries_per_day, entries_per_day)]);
}

CASE(journal, 6000) {
    __block NSArray<JournalEntry *> *entries;
    step("import", ^{
        entries = import_log(write_log(n));
    });
    step("export", ^{
        REQUIRE([export_table(entries) hasPrefix:@"<tr><td>2023-11-14 22:13<td>"]);
    });
    step("XML list", ^{
        save_days(entries, 100, ^(NSArray *day) {
            save_and_load_list(day, NSPropertyListXMLFormat_v1_0);
        });
    });
    step("binary list", ^{
        save_days(entries, 100, ^(NSArray *day) {
            save_and_load_list(day, NSPropertyListBinaryFormat_v1_0);
        });
    });
    step("archive", ^{
        save_days(entries, 25, ^(NSArray *day) {
            save_and_load_archive(day);
        });
    });
}
