// The fast paths for Base's own strings agree with its general code, which a subclass gets, and with the C library.
// test: requires foundation
// test: flags --gnustep -Wno-format
#import "outcomes.h"
#import "raises.h"
#include <math.h>

@interface General : NSString
@property(nonatomic) NSData *units;
@end

@implementation General
- (NSUInteger)length {
    return _units.length / sizeof(unichar);
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return ((const unichar *)_units.bytes)[index];
}
- (instancetype)init {
    return self;
}
@end

static NSData *units_of(NSString *string) {
    NSMutableData *units = [NSMutableData dataWithLength:string.length * sizeof(unichar)];
    [string getCharacters:units.mutableBytes range:NSMakeRange(0, string.length)];
    return units;
}

static NSString *general(NSString *string) {
    General *copy = [General new];
    copy.units = units_of(string);
    return copy;
}

static unsigned long state = 1;

static unsigned long below(unsigned long limit) {
    state = state * 6364136223846793005 + 1;
    return (state >> 24) % limit;
}

// Few letters, so that searches succeed. The later ones have accents, are accents, or turn into ASCII.
static NSString *random_string(unsigned long longest) {
    static NSString *const letters[] = {@"a", @"A",  @"k", @"\n", @"e", @"i",      @";",      @"é",     @"É",
                                        @"☃", @"😀", @"İ", @"ı",  @"ß", @"\u0301", @"\u212a", @"\u037e"};
    const unsigned long alphabets[] = {2, 7, 9, 11, sizeof letters / sizeof *letters};
    unsigned long alphabet = alphabets[below(5)];
    NSMutableString *text = [NSMutableString string];
    for (unsigned long count = below(longest + 1); count > 0; count--) [text appendString:letters[below(alphabet)]];
    switch (below(6)) {
    case 0: return text;
    case 1: return [text copy];
    case 2: return @(text.UTF8String);
    case 3: return [[@"☃" stringByAppendingString:text] substringFromIndex:1];
    case 4:
        [text insertString:@"☃" atIndex:0];
        [text deleteCharactersInRange:NSMakeRange(0, 1)];
        return text;
    default: return @[ @"", @"a", @"aA", @"aAaAaAaAa k", @"é a" ][below(5)];
    }
}

static NSString *subject, *other;

#define CHECK_AGREES(...)                                                                                              \
    ((__VA_ARGS__) ? (void)0 : FAIL("%s for '%s' and '%s'", #__VA_ARGS__, subject.UTF8String, other.UTF8String))

static bool same(NSString *a, NSString *b) { return a && b && [units_of(a) isEqual:units_of(b)]; }

static bool same_pieces(NSArray *a, NSArray *b) {
    for (NSUInteger i = 0; i < a.count && a.count == b.count; i++)
        if (!same(a[i], b[i])) return false;
    return a.count == b.count;
}

static void compare_and_search(NSString *slow, NSString *slow_other) {
    CHECK_AGREES(subject.hash == slow.hash);
    CHECK_AGREES([subject isEqual:other] == same(subject, other));
    CHECK_AGREES([subject hasPrefix:other] == [slow hasPrefix:slow_other]);
    CHECK_AGREES([subject hasSuffix:other] == [slow hasSuffix:slow_other]);
    NSUInteger start = below(subject.length + 1);
    NSRange range = NSMakeRange(start, below(subject.length - start + 1));
    CHECK_AGREES(NSEqualRanges([subject lineRangeForRange:range], [slow lineRangeForRange:range]));
    NSStringCompareOptions options = below(4);
    // Where the fast path declines, Base folds the case of Latin-1 in a way of its own for each class.
    if (options != (NSCaseInsensitiveSearch | NSLiteralSearch)) {
        CHECK_AGREES([subject compare:other options:options] == [slow compare:slow_other options:options]);
        CHECK_AGREES([subject compare:other options:options
                                range:range] == [slow compare:slow_other options:options range:range]);
    }
    options = below(16);
    NSRange found = [subject rangeOfString:other options:options range:range];
    NSRange expected = [slow rangeOfString:slow_other options:options range:range];
    CHECK_AGREES(found.location == expected.location);
    CHECK_AGREES(found.length == expected.length || (options & NSAnchoredSearch && other.length == 1));
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:other];
    options &= NSBackwardsSearch;
    CHECK_AGREES(NSEqualRanges([subject rangeOfCharacterFromSet:set options:options range:range],
                               [slow rangeOfCharacterFromSet:set options:options range:range]));
}

static void edit(NSString *slow, NSString *slow_other) {
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:other];
    CHECK_AGREES(same([subject stringByAppendingString:other], [slow stringByAppendingString:slow_other]));
    CHECK_AGREES(same(subject.lowercaseString, slow.lowercaseString));
    CHECK_AGREES(same(subject.uppercaseString, slow.uppercaseString));
    CHECK_AGREES(same([subject stringByTrimmingCharactersInSet:set], [slow stringByTrimmingCharactersInSet:set]));
    CHECK_AGREES(same_pieces([subject componentsSeparatedByCharactersInSet:set],
                             [slow componentsSeparatedByCharactersInSet:set]));
    NSArray *pieces = [subject componentsSeparatedByString:other];
    CHECK_AGREES(same_pieces(pieces, [slow componentsSeparatedByString:slow_other]));
    NSString *replaced = [slow stringByReplacingOccurrencesOfString:slow_other withString:general(@"-☃")];
    CHECK_AGREES(same([pieces componentsJoinedByString:@"-☃"], replaced));
    CHECK_AGREES(same([subject stringByReplacingOccurrencesOfString:other withString:@"-☃"], replaced));
    NSMutableString *changed = [subject mutableCopy];
    NSRange all = NSMakeRange(0, changed.length);
    CHECK_AGREES([changed replaceOccurrencesOfString:other withString:@"-☃" options:0 range:all] == pieces.count - 1);
    CHECK_AGREES(same(changed, replaced) && changed.hash == replaced.hash);

    const NSStringEncoding encodings[] = {NSUTF8StringEncoding, NSASCIIStringEncoding, NSISOLatin1StringEncoding};
    NSStringEncoding encoding = encodings[below(3)];
    NSData *data = [subject dataUsingEncoding:encoding], *expected = [slow dataUsingEncoding:encoding];
    CHECK_AGREES(data == expected || [data isEqual:expected]);
    CHECK_AGREES(!data || same([[NSString alloc] initWithData:data encoding:encoding], subject));
    CHECK_AGREES(strcmp(subject.UTF8String, slow.UTF8String) == 0);
}

static void random_strings(void) {
    for (int round = 0; round < 10000; round++) @autoreleasepool {
            subject = random_string(round % 100 ? 14 : 700);
            other = random_string(round % 4 ? 2 : 12);
            // The general code cannot search for an accent alone.
            if ([other hasPrefix:@"\u0301"]) continue;
            compare_and_search(general(subject), general(other));
            edit(general(subject), general(other));
        }
}

#define CHECK_FORMAT(format, ...)                                                                                      \
    do {                                                                                                               \
        char expected[800];                                                                                            \
        snprintf(expected, sizeof expected, format, __VA_ARGS__);                                                      \
        NSString *text = [NSString stringWithFormat:@format, __VA_ARGS__];                                             \
        CHECK_TEXT(text.UTF8String, expected);                                                                         \
    } while (0)

static void numbers_as_text(void) {
    for (int round = 0; round < 4000; round++) @autoreleasepool {
            long whole = (long)(below(1UL << 40) << below(25)) >> below(60);
            CHECK_FORMAT("%d|%5i|%-7u|%08d|%x|%04X|%ld|%llu|%020lx|%zu%%", (int)whole, (int)-whole, (unsigned)whole,
                         (int)-whole, (unsigned)whole, (unsigned)whole, whole, (unsigned long long)whole, whole,
                         (size_t)whole);
            // Short decimals and halves are where rounding goes wrong.
            double divisors[] = {1, 8, 1000, 7, 1e9, 1e22};
            double real = (double)(round % 2 ? whole : whole % 20000) / divisors[below(6)] * (round % 3 ? 1 : -1);
            CHECK_FORMAT("%f|%.0f|%.2f|%9.1f|%-9.3f|%012.4f|%.17f|%g|%.1g|%.15g|%0.16g|%.17g", real, real, real, real,
                         real, real, real, real, real, real, real, real);
            NSString *text = [NSString stringWithFormat:@"%.4f", real];
            CHECK(text.doubleValue == general([@" " stringByAppendingString:text]).doubleValue);
            NSData *json = [NSJSONSerialization dataWithJSONObject:@[ @(real), @(whole) ] options:0 error:NULL];
            CHECK_OBJECT([NSJSONSerialization JSONObjectWithData:json options:0 error:NULL], @[ @(real), @(whole) ]);
        }
    CHECK_FORMAT("%g %g %g %g %.0f %.0f %05f %f %g", 999999.5, 99999.96, 0.0001, 0.00009, 0.5, 1.5, INFINITY, NAN,
                 -0.0);
    CHECK_FORMAT("%ld %s|%6s|%-6s|%3c|%+d|%.2s|%hd", LONG_MIN, "é", "ab", "ab", 'x', 4, "abc", 70000);
}

static void objects_in_formats(void) {
    NSString *text =
        [NSString stringWithFormat:@"%@|%4@|%-4@|%@|%@|%C|%@", nil, @"é", @42, @1.5, @3, 0x2603, general(@"g")];
    CHECK_OBJECT(text, @"(null)|   é|42  |1.5|3|☃|g");
    NSMutableString *doubled = [@"ab" mutableCopy];
    [doubled appendFormat:@"☃%@", doubled];
    [doubled appendString:doubled];
    CHECK_OBJECT(doubled, @"ab☃abab☃ab");
    CHECK(doubled.hash != @"".hash);
    [doubled setString:@""];
    CHECK_EQUAL(doubled.hash, @"".hash);
}

// More patterns than are kept, each with both options.
static void repeated_patterns(void) {
    NSRegularExpression *oldest = [NSRegularExpression regularExpressionWithPattern:@"b+" options:0 error:NULL];
    for (int round = 0; round < 2000; round++) {
        unsigned long count = below(100) + 1;
        NSString *text = [@"" stringByPaddingToLength:100 withString:@"A" startingAtIndex:0];
        NSStringCompareOptions options = below(2) ? NSCaseInsensitiveSearch : 0;
        NSString *pattern = [NSString stringWithFormat:@"a{%lu}", count];
        CHECK_EQUAL([text rangeOfString:pattern options:NSRegularExpressionSearch | options].length,
                    options ? count : 0);
    }
    CHECK_OBJECT(oldest.pattern, @"b+");
    CHECK_EQUAL([oldest numberOfMatchesInString:@"abba b" options:0 range:NSMakeRange(0, 6)], 2);
    for (int round = 0; round < 2; round++)
        CHECK(![NSRegularExpression regularExpressionWithPattern:@"(" options:0 error:NULL]);
}

static void inverted_sets(void) {
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:@"a,😀"], *inverse = set.invertedSet;
    NSMutableCharacterSet *expected = [set mutableCopy];
    [expected invert];
    CHECK([inverse isEqual:expected] && [expected isEqual:[inverse mutableCopy]] && [inverse.invertedSet isEqual:set]);
    CHECK([inverse characterIsMember:0x2603] && ![inverse longCharacterIsMember:0x1f600]);
    CHECK_OBJECT([@"xa,☃😀y" componentsSeparatedByCharactersInSet:inverse], @[ @"", @"a,", @"😀", @"" ]);
    CHECK_OBJECT([@"x☃a-,y" stringByTrimmingCharactersInSet:inverse], @"a-,");
    CHECK([[NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:inverse]] isEqual:expected]);
}

static void long_dates(void) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    for (NSUInteger dashes = 122; dashes < 127; dashes++) {
        formatter.dateFormat = [@"yyyy" stringByPaddingToLength:4 + dashes withString:@"-" startingAtIndex:0];
        NSString *text = [formatter stringFromDate:[NSDate dateWithTimeIntervalSince1970:1e9]];
        CHECK(text.length == 4 + dashes && [text hasPrefix:@"2001-"]);
    }
}

static void misuse(void) {
    NSString *text = [NSString stringWithFormat:@"%d apples and pears", 12], *word = [text substringToIndex:2];
    CHECK_RAISES(NSRangeException, "too great", [text substringWithRange:NSMakeRange(2, NSUIntegerMax)]);
    CHECK_RAISES(NSRangeException, "range", [word characterAtIndex:2]);
    CHECK_RAISES(NSRangeException, "extends beyond", [text rangeOfString:word options:0 range:NSMakeRange(30, 1)]);
    CHECK(![word isEqualToString:(id) @12] && ![word isEqualToString:(id)[NSNull null]]);
    CHECK(![[NSString alloc] initWithBytes:"a\xc3(" length:3 encoding:NSUTF8StringEncoding]);
    CHECK_OBJECT([[NSString alloc] initWithBytes:"\xef\xbb\xbf\xc3\xa9" length:5 encoding:NSUTF8StringEncoding], @"é");
}

int main(void) {
    @autoreleasepool {
        random_strings();
        numbers_as_text();
        objects_in_formats();
        repeated_patterns();
        inverted_sets();
        long_dates();
        misuse();
    }
}
