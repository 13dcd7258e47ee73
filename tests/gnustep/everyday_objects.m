// Strings, caches, sorting, number styles and file errors, where GNUstep Base differed from Apple's documentation.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

@interface Settings : NSObject
@property BOOL enabled;
@property NSUInteger count;
@end

@implementation Settings
@end

static NSArray *parts(NSString *text, NSRange range, NSStringEnumerationOptions options) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:range
                             options:options
                          usingBlock:^(NSString *part, NSRange inner, NSRange outer, BOOL *stop) {
                              [found addObject:part];
                          }];
    return found;
}

static void substrings_are_enumerated(void) {
    NSString *text = @"a👍🏽e\u0301";
    CHECK_OBJECT(parts(text, NSMakeRange(0, text.length), NSStringEnumerationByComposedCharacterSequences),
                 @[ @"a", @"👍🏽", @"e\u0301" ]);
    CHECK_OBJECT(parts(@"hi there, you", NSMakeRange(3, 10), NSStringEnumerationByWords | NSStringEnumerationReverse),
                 @[ @"you", @"there" ]);
    CHECK_OBJECT(parts(@"one\ntwo\nthree", NSMakeRange(1, 5), NSStringEnumerationByLines), @[ @"ne", @"tw" ]);
    CHECK_OBJECT(parts(@"", NSMakeRange(0, 0), NSStringEnumerationByLines), @[]);
}

static void strings_are_searched_and_compared(void) {
    CHECK([@"abc" rangeOfString:@""].location == NSNotFound);
    CHECK([@"a" localizedCaseInsensitiveCompare:@"B"] == NSOrderedAscending);
    CHECK([@"b" localizedCaseInsensitiveCompare:@"B"] == NSOrderedSame);
    CHECK([@"é" localizedCaseInsensitiveCompare:@"E"] == NSOrderedDescending);
    CHECK_OBJECT(@"straße".uppercaseString, @"STRASSE");
    CHECK_OBJECT(@"ÉΣ".lowercaseString, @"éς");
    NSString *null = [NSString stringWithFormat:@"%p|%5p", NULL, NULL];
    CHECK_OBJECT(null, @"0x0|  0x0");
}

static void templates_are_expanded(void) {
    CHECK_OBJECT([@"1a2b3" stringByReplacingOccurrencesOfString:@"(\\d)(x)?"
                                                     withString:@"<$1$2\\$😀>"
                                                        options:NSRegularExpressionSearch
                                                          range:NSMakeRange(1, 3)],
                 @"1a<2$😀>b3");
    NSRegularExpression *empty = [NSRegularExpression regularExpressionWithPattern:@"x*" options:0 error:NULL];
    CHECK_OBJECT([empty stringByReplacingMatchesInString:@"ab" options:0 range:NSMakeRange(0, 2) withTemplate:@"-"],
                 @"-a-b-");
}

static void caches_keep_to_limits(void) {
    NSCache *cache = [NSCache new];
    cache.countLimit = 2;
    cache.totalCostLimit = 10;
    [cache setObject:@1 forKey:@"used" cost:1];
    [cache setObject:@2 forKey:@"unused" cost:1];
    [cache objectForKey:@"used"];
    for (int i = 0; i < 3; i++) [cache setObject:@3 forKey:@"replaced" cost:6];
    CHECK([cache objectForKey:@"used"] && ![cache objectForKey:@"unused"]);
    [cache setObject:@4 forKey:@"costly" cost:10];
    CHECK([cache objectForKey:@"costly"] && ![cache objectForKey:@"used"] && ![cache objectForKey:@"replaced"]);
}

static void collections_are_ordered(void) {
    NSArray *byThemselves = @[ [NSSortDescriptor sortDescriptorWithKey:nil ascending:YES] ];
    NSArray *sorted = [@[ @"c", @"b", @"a" ] sortedArrayUsingDescriptors:byThemselves];
    CHECK_OBJECT(sorted, @[ @"a", @"b", @"c" ]);
    NSOrderedSet *set = [NSOrderedSet orderedSetWithArray:sorted];
    NSRange middle = NSMakeRange(1, 1);
    CHECK_OBJECT([NSOrderedSet orderedSetWithOrderedSet:set range:middle copyItems:NO].array, @[ @"b" ]);
    CHECK_OBJECT([[NSOrderedSet alloc] initWithArray:sorted range:middle copyItems:YES].array, @[ @"b" ]);
}

static void numbers_and_text(void) {
    Settings *settings = [Settings new];
    [settings setValuesForKeysWithDictionary:@{@"enabled" : @"true", @"count" : @"12"}];
    CHECK(settings.enabled && settings.count == 12);

    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    CHECK_OBJECT([formatter stringFromNumber:@1234.25], @"1234");
    formatter.numberStyle = NSNumberFormatterDecimalStyle;
    CHECK_OBJECT([formatter stringFromNumber:@1234.25], @"1,234.25");
}

static void file_errors_are_cocoas(void) {
    NSFileManager *files = NSFileManager.defaultManager;
    NSUUID *unique = [NSUUID UUID];
    CHECK([unique.description containsString:unique.UUIDString]);
    NSString *path = [NSTemporaryDirectory() stringByAppendingPathComponent:unique.UUIDString];
    NSError *error;
    CHECK(![files removeItemAtPath:path error:&error] && error.code == NSFileNoSuchFileError);
    CHECK_OBJECT(error.domain, NSCocoaErrorDomain);
    CHECK(![files attributesOfItemAtPath:path error:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK(![files contentsOfDirectoryAtPath:path error:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK([files createDirectoryAtPath:path withIntermediateDirectories:NO attributes:nil error:NULL]);
    CHECK(![files createDirectoryAtPath:path withIntermediateDirectories:NO attributes:nil error:&error]);
    CHECK(error.code == NSFileWriteFileExistsError);
    CHECK(![files moveItemAtPath:path toPath:path error:&error] && error.code == NSFileWriteFileExistsError);
    CHECK([files removeItemAtPath:path error:NULL]);
}

int main(void) {
    @autoreleasepool {
        substrings_are_enumerated();
        strings_are_searched_and_compared();
        templates_are_expanded();
        caches_keep_to_limits();
        collections_are_ordered();
        numbers_and_text();
        file_errors_are_cocoas();
    }
}
