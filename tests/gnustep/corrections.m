// Results of Foundation that real libraries' tests depend on, and that Base had wrong.
// test: requires foundation
// test: flags --gnustep
#import "check.h"
#import <Foundation/Foundation.h>

// Checks an object's description. That of an array is its members', with bars between them.
#define CHECK_SHOWS(expected, ...) CHECK_TEXT(shown(__VA_ARGS__), expected)
#define CHECK_RANGE(location, length, ...) CHECK(NSEqualRanges(__VA_ARGS__, NSMakeRange(location, length)))

static const char *shown(id object) {
    return ([object isKindOfClass:NSArray.class] ? [object componentsJoinedByString:@"|"] : [object description])
        .UTF8String;
}

static NSException *raised_by(void (^block)(void)) {
    @try {
        block();
    } @catch (NSException *exception) {
        return exception;
    }
    return nil;
}

static NSDate *at(NSTimeInterval seconds) { return [NSDate dateWithTimeIntervalSince1970:seconds]; }
static NSDecimalNumber *decimal(NSString *text) { return [NSDecimalNumber decimalNumberWithString:text]; }

static id archived(id object) {
    return [NSKeyedUnarchiver unarchiveTopLevelObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:object]
                                                        error:NULL];
}

static void strings(void) {
    CHECK_EQUAL([@"é日" lengthOfBytesUsingEncoding:NSUTF16StringEncoding], 4);
    CHECK_EQUAL([[@"é日" mutableCopy] lengthOfBytesUsingEncoding:NSUTF32StringEncoding], 8);
    CHECK(![@"é日" cStringUsingEncoding:NSASCIIStringEncoding] &&
          ![[@"é日" mutableCopy] cStringUsingEncoding:NSASCIIStringEncoding]);
    CHECK_SHOWS("Foo_Bar-Baz It's", @"foo_bar-BAZ it's".capitalizedString);
    CHECK_RANGE(1, 4, [@"a👍🏽b" rangeOfComposedCharacterSequenceAtIndex:2]);
    CHECK_RANGE(4, 4, [@"🇩🇪🇫🇷" rangeOfComposedCharacterSequenceAtIndex:7]);
    CHECK_RANGE(0, 5, [@"👩\u200d👧!" rangeOfComposedCharacterSequenceAtIndex:0]);
    CHECK_RANGE(1, 1, [@"xÉ" rangeOfString:@"e" options:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch]);
    CHECK_RANGE(0, 1, [@"'quoted words'" rangeOfString:@"'" options:NSAnchoredSearch | NSLiteralSearch]);
    CHECK_EQUAL([@"nothing here" componentsSeparatedByString:@"\u0301"].count, 1);
    CHECK_EQUAL([@"a" localizedCompare:@"B"], NSOrderedAscending);
    CHECK_EQUAL(@"99999999999999999999".longLongValue, LLONG_MAX);
    CHECK([NSCharacterSet.newlineCharacterSet characterIsMember:0x2028]);
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"(a)(?<n>b)"
                                                                             options:0
                                                                               error:NULL];
    CHECK_RANGE(1, 1, [[pattern firstMatchInString:@"ab" options:0 range:NSMakeRange(0, 2)] rangeWithName:@"n"]);
    CHECK_EQUAL([NSString stringWithCharacters:&(unichar){0xD83D} length:1].length, 1);
    NSString *uuid = NSUUID.UUID.UUIDString;
    CHECK([uuid characterAtIndex:14] == '4' && strchr("89AB", [uuid characterAtIndex:19]));
}

@interface Log : NSMutableSet
@end

@implementation Log
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return self;
}
- (void)addObject:(NSString *)member {
    note("%s", member.UTF8String);
}
@end

static void collections(void) {
    NSArray *array = @[ @5, @6, @5, @7 ];
    BOOL (^is_five)(id, NSUInteger, BOOL *) = ^BOOL(id object, NSUInteger index, BOOL *stop) {
        return [object isEqual:@5];
    };
    CHECK_EQUAL([array indexOfObjectWithOptions:NSEnumerationReverse passingTest:is_five], 2);
    CHECK_EQUAL([array indexesOfObjectsWithOptions:NSEnumerationReverse passingTest:is_five].lastIndex, 2);
    CHECK_EQUAL([array indexOfObjectAtIndexes:[NSIndexSet indexSetWithIndex:2] options:0 passingTest:is_five], 2);
    CHECK_EQUAL([array indexOfObjectAtIndexes:[NSIndexSet indexSetWithIndex:1] options:0 passingTest:is_five],
                NSNotFound);
    CHECK_SHOWS("18", [[NSOrderedSet orderedSetWithArray:array] valueForKeyPath:@"@sum.self"]);
    NSMutableArray *changing = [array mutableCopy];
    [changing setArray:changing];
    [changing enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
        changing[index] = @(index);
    }];
    CHECK_SHOWS("0|1|2|3", changing);
    CHECK(![@[] isEqualToArray:nil] && ![@{} isEqualToDictionary:nil]);
    NSIndexPath *path = [NSIndexPath indexPathWithIndex:1];
    CHECK_EQUAL([path compare:[path indexPathByAddingIndex:0]], NSOrderedAscending);
    (void)[[Log alloc] initWithArray:@[ @"a", @"b" ]];
    CHECK_NOTES("a b");
    NSMutableDictionary *owner = [NSMutableDictionary dictionary];
    [[owner mutableOrderedSetValueForKey:@"list"] addObjectsFromArray:array];
    CHECK_SHOWS("5|6|7", [owner[@"list"] array]);
}

static NSString *formatted(NSNumberFormatterStyle style, id number) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    formatter.numberStyle = style;
    formatter.currencyCode = @"EUR";
    return [formatter stringForObjectValue:number];
}

static void numbers(void) {
    CHECK_EQUAL(decimal(@"9007199254740993").longLongValue, 9007199254740993);
    CHECK_SHOWS("1234567.891", [NSDecimalNumber decimalNumberWithDecimal:@(1234567.891).decimalValue]);
    CHECK(decimal([@"" stringByPaddingToLength:100 withString:@"7" startingAtIndex:0]).doubleValue > 7e99);
    CHECK_SHOWS("NaN", decimal(nil));
    CHECK_SHOWS("1.5", [NSDecimalNumber decimalNumberWithString:@"1,5"
                                                         locale:(id)[NSLocale localeWithLocaleIdentifier:@"de"]]);
    CHECK([raised_by(^{
               [decimal(@"1") decimalNumberByDividingBy:decimal(@"0")];
           }).name isEqual:NSDecimalNumberDivideByZeroException]);
    CHECK_SHOWS("22nd", formatted(NSNumberFormatterOrdinalStyle, @22));
    CHECK_SHOWS("(€5.00)", formatted(NSNumberFormatterCurrencyAccountingStyle, @-5));
    CHECK_SHOWS("12,345,678,901,234,567,890.1",
                formatted(NSNumberFormatterDecimalStyle, decimal(@"12345678901234567890.1")));
    CHECK(!formatted(NSNumberFormatterDecimalStyle, @"text"));
    double value = 0;
    CHECK([[NSScanner scannerWithString:@" 0x1.8p1"] scanHexDouble:&value] && value == 3);
}

static void dates(void) {
    NSTimeZone *gmt = [NSTimeZone timeZoneForSecondsFromGMT:0];
    CHECK_SHOWS("4001-01-01 00:00:00 +0000", NSDate.distantFuture);
    CHECK_SHOWS("GMT|GMT-5:30", @[ gmt.name, [NSTimeZone timeZoneWithAbbreviation:@"UTC-05:30"].abbreviation ]);
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.timeZone = gmt;
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    formatter.timeStyle = NSDateFormatterShortStyle;
    CHECK_SHOWS("12:00 AM", [formatter stringFromDate:at(0)]);
    CHECK_SHOWS("2000-01-01 22:30:00 +0000", [formatter dateFromString:@"10:30 PM"]);
    NSISO8601DateFormatOptions precise =
        NSISO8601DateFormatWithInternetDateTime | NSISO8601DateFormatWithFractionalSeconds;
    CHECK_SHOWS("1970-01-01T00:00:01.500Z", [NSISO8601DateFormatter stringFromDate:at(1.5)
                                                                          timeZone:gmt
                                                                     formatOptions:precise]);
    CHECK_SHOWS("1970-01-01", [NSISO8601DateFormatter stringFromDate:at(0)
                                                            timeZone:gmt
                                                       formatOptions:NSISO8601DateFormatWithFullDate]);

    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = gmt;
    calendar.locale = formatter.locale;
    NSDateComponents *unlucky = [NSDateComponents new];
    unlucky.weekday = 6;
    unlucky.day = 13;
    CHECK_SHOWS("1970-02-13 00:00:00 +0000", [calendar nextDateAfterDate:at(0)
                                                      matchingComponents:unlucky
                                                                 options:NSCalendarMatchStrictly]);
    CHECK_SHOWS("1969-12-31 09:30:00 +0000", [calendar nextDateAfterDate:at(0)
                                                            matchingHour:9
                                                                  minute:30
                                                                  second:0
                                                                 options:NSCalendarSearchBackwards]);
    CHECK(![calendar nextDateAfterDate:at(0)
                          matchingUnit:NSCalendarUnitYear
                                 value:1960
                               options:NSCalendarMatchStrictly]);
    CHECK_SHOWS("1970-01-01 09:05:00 +0000", [calendar dateBySettingHour:9
                                                                  minute:5
                                                                  second:0
                                                                  ofDate:at(80000)
                                                                 options:0]);
    CHECK([calendar isDateInWeekend:at(2 * 86400)] && ![calendar isDateInWeekend:at(0)]);
    CHECK_EQUAL([calendar componentsInTimeZone:[NSTimeZone timeZoneForSecondsFromGMT:7200] fromDate:at(0)].hour, 2);
    CHECK_SHOWS("Feb", calendar.shortMonthSymbols[1]);

    NSDateComponentsFormatter *durations = [NSDateComponentsFormatter new];
    durations.calendar = calendar;
    CHECK_SHOWS("1:00:05", [durations stringFromTimeInterval:3605]);
    durations.unitsStyle = NSDateComponentsFormatterUnitsStyleFull;
    CHECK_SHOWS("1 hour, 5 seconds", [durations stringFromTimeInterval:3605]);
    CHECK_SHOWS("Germany|Euro", @[
        [formatter.locale localizedStringForCountryCode:@"DE"],
        [formatter.locale localizedStringForCurrencyCode:@"EUR"]
    ]);
}

@interface KeyLog : NSCoder
@end

@implementation KeyLog
- (BOOL)allowsKeyedCoding {
    return YES;
}
- (void)encodeObject:(id)object forKey:(NSString *)key {
    note("%s", key.UTF8String);
}
@end

static void archives(void) {
    [[NSSet setWithObject:@1] encodeWithCoder:[KeyLog new]];
    [[NSMutableString string] encodeWithCoder:[KeyLog new]];
    CHECK_NOTES("NS.object.0 NS.string");
    NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:[NSURL URLWithString:@"file:///a"]];
    [request setValue:@"b" forHTTPHeaderField:@"a"];
    request.allowsCellularAccess = NO;
    request.HTTPShouldUsePipelining = YES;
    CHECK(![archived(request) allowsCellularAccess] && [archived(request) HTTPShouldUsePipelining]);
    NSArray *values = @[
        request, @"$null", [[NSIndexPath indexPathWithIndex:1] indexPathByAddingIndex:2],
        [[NSDateInterval alloc] initWithStartDate:at(0) duration:5],
        [NSPredicate predicateWithFormat:@"a.b > 1 OR TRUEPREDICATE"]
    ];
    CHECK([archived(values) isEqual:values] && ![archived(values) isKindOfClass:NSMutableArray.class]);
    CHECK_EQUAL([archived([[NSCountedSet alloc] initWithArray:@[ @1, @1 ]]) countForObject:@1], 2);
    CHECK_EQUAL([archived([[NSHTTPURLResponse alloc] initWithURL:request.URL
                                                      statusCode:404
                                                     HTTPVersion:nil
                                                    headerFields:nil]) statusCode],
                404);

    // A weak member stays only if the archive holds it for another reason.
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    NSPointerArray *pointers = [NSPointerArray strongObjectsPointerArray];
    [table addObject:values[0]];
    [table addObject:values[3]];
    [map setObject:values[3] forKey:@"key"];
    [pointers addPointer:NULL];
    [pointers addPointer:(__bridge void *)values[3]];
    NSArray *copies = archived(@[ map, table, pointers ]);
    CHECK([[copies[1] allObjects] isEqual:@[ values[3] ]] && [[copies[0] objectForKey:@"key"] isEqual:values[3]]);
    CHECK([copies[2] count] == 2 && ![copies[2] pointerAtIndex:0]);
    NSValueTransformer *transformer =
        [NSValueTransformer valueTransformerForName:NSSecureUnarchiveFromDataTransformerName];
    CHECK_SHOWS("1", [transformer transformedValue:[transformer reverseTransformedValue:@[ @1 ]]]);

    NSError *error;
    NSPropertyListFormat xml = NSPropertyListXMLFormat_v1_0;
    CHECK(![NSPropertyListSerialization dataWithPropertyList:@[ NSNull.null ] format:xml options:0 error:&error] &&
          error);
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:@[ @[] ] format:xml options:0 error:NULL];
    CHECK([[[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding]
        hasSuffix:@"<array>\n\t<array/>\n</array>\n</plist>\n"]);
}

static void predicates(void) {
    NSDictionary *subject = @{@"list" : @[ @1, @2, @3 ], @"name" : @"É.b'c", @"inner" : @{@"n" : @5}, @"order" : @1};
    for (NSString *format in @[
             @"order == 1 OR order == 2 AND order == 3", @"inner.n + 1 == 6 && (inner.n - 1) * 2 >= 8",
             @"missing == nil", @"SUBQUERY(list, $x, $x > order).@count == 2",
             @"ANY list > 2 AND NONE list > 3 AND ALL list BETWEEN {1, 3}",
             @"name LIKE[cd] 'e.?\\'*' AND NOT name LIKE 'É?'", @"list[LAST] IN {-1, 3} AND list CONTAINS 1",
             @"TERNARY(order < 1, 0, sum(list)) == 7 / 2 * 2", @"FUNCTION(name, 'lowercaseString') MATCHES 'é\\\\S+'"
         ]) {
        NSPredicate *predicate = [NSPredicate predicateWithFormat:format];
        if (![predicate evaluateWithObject:subject]) FAIL("%s is false", format.UTF8String);
        CHECK([predicate isEqual:[NSPredicate predicateWithFormat:predicate.predicateFormat]] ||
              [format containsString:@"LAST"]);
    }
    NSPredicate *given =
        [NSPredicate predicateWithFormat:@"%K > %ld AND a != %@ AND b contains[c] $v", @"n", 1L << 40, nil];
    CHECK_SHOWS("n > 1099511627776 AND a != nil AND b CONTAINS[c] \"x\"",
                [given predicateWithSubstitutionVariables:@{@"v" : @"x"}]);
    CHECK([[NSPredicate predicateWithFormat:@"SELF isKindOfClass: %@", NSString.class] evaluateWithObject:@"a"]);
    CHECK([raised_by(^{
               [NSPredicate predicateWithFormat:@"a == (1"];
           }).reason containsString:@"expected )"]);
}

static void progress(void) {
    NSProgress *whole = [NSProgress progressWithTotalUnitCount:4];
    [whole becomeCurrentWithPendingUnitCount:2];
    NSProgress *first = [NSProgress progressWithTotalUnitCount:10];
    [whole resignCurrent];
    NSProgress *second = [NSProgress progressWithTotalUnitCount:2 parent:whole pendingUnitCount:2];
    first.completedUnitCount = 10;
    second.completedUnitCount = 1;
    CHECK(whole.completedUnitCount == 2 && whole.fractionCompleted == 0.75 && !whole.finished &&
          !NSProgress.currentProgress);
    second.cancellationHandler = ^{
        note("%lld", (long long)whole.totalUnitCount);
    };
    [whole cancel];
    CHECK_NOTES("4");
    second.cancellationHandler = nil;
}

static void files(void) {
    NSFileManager *manager = NSFileManager.defaultManager;
    CHECK([NSTemporaryDirectory() hasSuffix:@"/"] && ![NSURL URLWithString:@"x:///a"].host);
    CHECK_SHOWS("x://h/a", [NSURL URLWithString:@"x://h/a" relativeToURL:[NSURL URLWithString:@"#"]].absoluteString);
    [manager removeItemAtPath:@"tree" error:NULL];
    CHECK([manager createDirectoryAtPath:@"tree/deep" withIntermediateDirectories:YES attributes:nil error:NULL]);
    for (NSString *path in @[ @"tree/deep/hidden", @"tree/new", @"tree/old" ]) [path writeToFile:path atomically:NO];
    CHECK([manager linkItemAtPath:@"tree/old" toPath:@"tree/link" error:NULL]);
    CHECK([manager replaceItemAtURL:[NSURL fileURLWithPath:@"tree/old"]
                      withItemAtURL:[NSURL fileURLWithPath:@"tree/new"]
                     backupItemName:nil
                            options:0
                   resultingItemURL:NULL
                              error:NULL]);
    CHECK_SHOWS("tree/new|tree/old",
                @[ [NSString stringWithContentsOfFile:@"tree/old"], [NSString stringWithContentsOfFile:@"tree/link"] ]);
    NSDirectoryEnumerator *items = [manager enumeratorAtPath:@"tree"];
    int count = 0;
    for (__unused NSString *item in items) {
        count++;
        CHECK_EQUAL(items.level, 1);
        [items skipDescendants];
    }
    CHECK_EQUAL(count, 3);

    NSOutputStream *stream = [NSOutputStream outputStreamToMemory];
    [stream open];
    CHECK_EQUAL([stream write:(const uint8_t *)"" maxLength:0], 0);
    NSPipe *pipe = [NSPipe pipe];
    dispatch_semaphore_t was_read = dispatch_semaphore_create(0);
    pipe.fileHandleForReading.readabilityHandler = ^(NSFileHandle *handle) {
        CHECK_EQUAL(handle.availableData.length, 3);
        handle.readabilityHandler = nil;
        dispatch_semaphore_signal(was_read);
    };
    [pipe.fileHandleForWriting writeData:[NSMutableData dataWithLength:3]];
    dispatch_semaphore_wait(was_read, DISPATCH_TIME_FOREVER);
}

static void relative_directory(void) {
    NSFileManager *manager = NSFileManager.defaultManager;
    NSString *name = NSUUID.UUID.UUIDString;
    CHECK([manager createDirectoryAtPath:name withIntermediateDirectories:NO attributes:nil error:NULL]);
    CHECK([manager removeItemAtPath:name error:NULL]);
}

static void others(void) {
    NSUserDefaults *suite = [[NSUserDefaults alloc] initWithSuiteName:@"corrections.suite"];
    [suite setInteger:3 forKey:@"correction"];
    CHECK_EQUAL([[[NSUserDefaults alloc] initWithSuiteName:@"corrections.suite"] integerForKey:@"correction"], 3);
    CHECK(![NSUserDefaults.standardUserDefaults objectForKey:@"correction"]);
    [suite removeObjectForKey:@"correction"];

    [NSError setUserInfoValueProviderForDomain:@"own"
                                      provider:^id(NSError *error, NSString *key) {
                                          return key;
                                      }];
    CHECK([[NSError errorWithDomain:@"own" code:1
                           userInfo:nil].localizedDescription isEqual:NSLocalizedDescriptionKey]);
    NSUndoManager *undo = [NSUndoManager new];
    NSMutableArray *target = [NSMutableArray array];
    [undo registerUndoWithTarget:target
                         handler:^(NSMutableArray *array) {
                             [array addObject:@1];
                         }];
    [undo undo];
    CHECK_SHOWS("1", target);

    // The failure is logged too.
    int errors = dup(STDERR_FILENO);
    CHECK(freopen("/dev/null", "w", stderr));
    NSException *failure = raised_by(^{
        NSCAssert(false, @"%d%% wrong", 100);
    });
    fflush(stderr);
    dup2(errors, STDERR_FILENO);
    CHECK_SHOWS("100% wrong", failure.reason);
}

int main(void) {
    @autoreleasepool {
        strings();
        collections();
        numbers();
        dates();
        archives();
        predicates();
        progress();
        files();
        relative_directory();
        others();
    }
}
