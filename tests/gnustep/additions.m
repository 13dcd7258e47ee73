// The methods of Apple's Foundation that the platform adds to GNUstep Base, or completes.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"

static void strings(void) {
    CHECK([@"Marée Haute" localizedCaseInsensitiveContainsString:@"hAUTE"]);
    CHECK([@"Marée Haute" localizedStandardContainsString:@"maree"] && ![@"ebb" localizedStandardContainsString:@"x"]);
    CHECK_OBJECT([(@[ @"b10", @"B9", @"a" ]) sortedArrayUsingSelector:@selector(localizedStandardCompare:)],
                 @[ @"a", @"B9", @"b10" ]);
    CHECK_OBJECT([@"i" uppercaseStringWithLocale:[NSLocale localeWithLocaleIdentifier:@"tr"]], @"İ");
    CHECK_OBJECT(@"high tide".localizedCapitalizedString.localizedLowercaseString, @"high tide");
    NSStringCompareOptions all = NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch | NSWidthInsensitiveSearch;
    CHECK_OBJECT([@"ÉＢb" stringByFoldingWithOptions:all locale:nil], @"ebb");
    CHECK_OBJECT([@"море" stringByApplyingTransform:NSStringTransformToLatin reverse:NO], @"more");

    char bytes[4] = "";
    NSUInteger used;
    NSRange rest;
    CHECK([@"aéé" getBytes:bytes
                 maxLength:4
                usedLength:&used
                  encoding:NSUTF8StringEncoding
                   options:0
                     range:NSMakeRange(0, 3)
            remainingRange:&rest]);
    CHECK(used == 3 && rest.location == 2 && rest.length == 1);
    CHECK_TEXT(bytes, "aé");

    unsigned long long number;
    CHECK([[NSScanner scannerWithString:@" 18446744073709551614"] scanUnsignedLongLong:&number] &&
          number == ULLONG_MAX - 1);
    CHECK_OBJECT([NSRegularExpression escapedTemplateForString:@"$1\\"], @"\\$1\\\\");
    CHECK_OBJECT([NSLocale localeWithLocaleIdentifier:@"de_DE"].decimalSeparator, @",");

    NSMutableAttributedString *text = [[NSMutableAttributedString alloc] initWithString:@"abcdef"];
    [text addAttribute:@"ink" value:@"red" range:NSMakeRange(2, 2)];
    [text enumerateAttribute:@"ink"
                     inRange:NSMakeRange(1, 5)
                     options:0
                  usingBlock:^(id value, NSRange run, BOOL *stop) {
                      note("%lu+%lu", run.location, run.length);
                      if (value) [text replaceCharactersInRange:run withString:@"x"];
                  }];
    CHECK_NOTES("1+1 2+2 3+2");
}

static void collections(void) {
    NSIndexSet *set = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, 10)];
    BOOL (^isOdd)(NSUInteger, BOOL *) = ^BOOL(NSUInteger index, BOOL *stop) {
        return index % 2 == 1;
    };
    CHECK([set indexPassingTest:isOdd] == 1 && [set indexWithOptions:NSEnumerationReverse passingTest:isOdd] == 9);
    CHECK_EQUAL([set indexesInRange:NSMakeRange(2, 4) options:0 passingTest:isOdd].count, 2);
    __unsafe_unretained id keys[2] = {nil, nil};
    [(@{@1 : @2, @3 : @4}) getObjects:NULL andKeys:keys count:1];
    CHECK(keys[0] && !keys[1]);
    CHECK_OBJECT([[NSData alloc] initWithBase64Encoding:@"ZWJi"].base64Encoding, @"ZWJi");
    CHECK_RAISES(NSInvalidArgumentException, "16 bytes",
                 [[NSValue valueWithRange:NSMakeRange(1, 2)] getValue:keys size:8]);
}

static void files(void) {
    NSFileManager *manager = NSFileManager.defaultManager;
    NSURL *file = [NSURL fileURLWithFileSystemRepresentation:"log book.plist" isDirectory:NO relativeToURL:nil];
    unlink(file.fileSystemRepresentation);
    NSError *error, *same;
    CHECK(![NSData dataWithContentsOfURL:file options:0 error:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK_EQUAL(error.underlyingErrors.firstObject.code, ENOENT);
    CHECK(![NSString stringWithContentsOfFile:file.path encoding:NSUTF8StringEncoding error:&same]);
    CHECK(error != same && [error isEqual:same] && error.hash == same.hash);
    CHECK(![@"x" writeToFile:@"absent/file" atomically:YES encoding:NSUTF8StringEncoding error:&error]);
    CHECK_EQUAL(error.code, NSFileNoSuchFileError);

    CHECK([@[ @"ebb" ] writeToURL:file error:NULL]);
    CHECK(![NSData.data writeToURL:file options:NSDataWritingWithoutOverwriting error:&error]);
    CHECK_EQUAL(error.code, NSFileWriteFileExistsError);
    CHECK_OBJECT([NSArray arrayWithContentsOfURL:file error:NULL], @[ @"ebb" ]);
    CHECK(![NSDictionary dictionaryWithContentsOfURL:file error:&error] && error.code == NSFileReadCorruptFileError);
    CHECK_OBJECT(
        [file resourceValuesForKeys:(@[ NSURLNameKey, NSURLIsDirectoryKey ]) error:NULL],
        @{NSURLNameKey : @"log book.plist",
          NSURLIsDirectoryKey : @NO});
    CHECK(manager.temporaryDirectory.hasDirectoryPath && !file.hasDirectoryPath);
    CHECK(![manager destinationOfSymbolicLinkAtPath:@"absent" error:&error] && error.code == NSFileReadNoSuchFileError);

    NSFileHandle *handle = [NSFileHandle fileHandleForReadingAtPath:file.path];
    CHECK_OBJECT([handle readDataUpToLength:5 error:NULL], [NSData dataWithBytes:"<?xml" length:5]);
    CHECK(![handle writeData:[NSData dataWithBytes:"x" length:1] error:&error] && [handle closeAndReturnError:NULL]);
}

static void calendars(void) {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneWithName:@"Europe/Paris"];
    calendar.firstWeekday = 2;
    // A Sunday of 23 hours.
    NSDate *noon = [calendar dateWithEra:1 year:2024 month:3 day:31 hour:12 minute:0 second:0 nanosecond:0];
    NSDate *start;
    NSTimeInterval length;
    CHECK([calendar rangeOfUnit:NSCalendarUnitDay startDate:&start interval:&length forDate:noon]);
    CHECK(length == 23 * 3600 && [noon timeIntervalSinceDate:start] == 11 * 3600);
    CHECK_OBJECT([calendar startOfDayForDate:noon], start);
    CHECK([calendar rangeOfUnit:NSCalendarUnitWeekOfYear startDate:&start interval:NULL forDate:noon]);
    CHECK_EQUAL([calendar component:NSCalendarUnitDay fromDate:start], 25);
    CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:noon], 91);
    NSDate *february = [calendar dateByAddingUnit:NSCalendarUnitMonth value:-1 toDate:noon options:0];
    CHECK_EQUAL([calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:february].length, 29);
    CHECK([calendar isDate:noon equalToDate:february toUnitGranularity:NSCalendarUnitQuarter]);
    CHECK(![calendar isDate:noon inSameDayAsDate:february] && ![calendar isDateInYesterday:noon]);
}

static __attribute__((noinline)) void call_stacks(void) {
    NSNumber *caller = @((NSUInteger)__builtin_return_address(0));
    CHECK_OBJECT(NSThread.callStackReturnAddresses[1], caller);
    @try {
        [[NSException exceptionWithName:@"Aground" reason:nil userInfo:nil] raise];
    } @catch (NSException *exception) {
        CHECK_OBJECT(exception.callStackReturnAddresses[1], caller);
    }
}

int main(void) {
    @autoreleasepool {
        strings();
        collections();
        files();
        calendars();
        call_stacks();
        NSProcessInfo *process = NSProcessInfo.processInfo;
        CHECK([process isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 12, 0}]);
        CHECK(![process isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){99, 0, 0}]);
    }
}
