// Formats print numbers as libc does, and add objects and UTF-16.
// test: flags -Wno-format
#import "raises.h"

#define CHECK_FORMAT(expected, ...) CHECK_TEXT(([NSString stringWithFormat:__VA_ARGS__].UTF8String), expected)
#define CHECK_AS_LIBC(format, ...)                                                                                     \
    do {                                                                                                               \
        char expected[1024];                                                                                           \
        snprintf(expected, sizeof expected, format, __VA_ARGS__);                                                      \
        CHECK_FORMAT(expected, @format, __VA_ARGS__);                                                                  \
    } while (0)

@interface Mute : NSObject
@end
@implementation Mute
- (NSString *)description {
    return nil;
}
@end

@interface Touchy : NSObject
@end
@implementation Touchy
- (NSString *)description {
    [NSException raise:NSGenericException format:@"do not ask"];
    return nil;
}
@end

static void check_numbers(void) {
    CHECK_AS_LIBC("%d %u %ld %llx %zu %hhd %hu %o %%", -1, -1U, LONG_MIN, -1ULL, (size_t)7, 300, 70000, 8);
    CHECK_AS_LIBC("%+05d|%-6d|% d|%#x|%.3d|%*d|%-*d|%*d", 42, 42, 42, 255, 5, 6, 1, 6, 2, -6, 3);
    CHECK_AS_LIBC("%f %.2e %g %10.3f %Lf %a %.*f", 1.5, 12345.678, 1e-5, 3.14159, 2.5L, 1.0, 2, 0.125);
    CHECK_AS_LIBC("%3$s %1$d %2$.*1$f %1$d", 3, 2.0, "last");
    CHECK_AS_LIBC("%c%5c%-3c| %s %.2s %8s %p", 'a', 'b', 'c', "text", "text", "text", (void *)&check_numbers);
    CHECK_AS_LIBC("%255d%256d%.300f", 1, 2, 1.0);
    CHECK_AS_LIBC("%d %f %d %f %d %f %d %f %d %f %d %f %d %f %d %f %d %f", 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7,
                  7., 8, 8., 9, 9.);
}

int main(void) {
    @autoreleasepool {
        check_numbers();
        CHECK_FORMAT("", @"");
        CHECK_FORMAT("猫 🐈 é (null) (null) NSObject", @"猫 %@ %s %@ %@ %@", @"🐈", "é", nil, [[Mute new] autorelease],
                     [NSObject class]);
        CHECK_FORMAT("   ab|ab   |a|2 1", @"%1$5@|%1$-5@|%1$.1@|%3$@ %2$@", @"ab", @"1", @"2");
        CHECK_FORMAT("猫 hé 🐈 0x0", @"%C %S %ls %p", 0x732B, u"hé", L"🐈", NULL);
        CHECK_FORMAT("%d stays text", @"%@", @"%d stays text");
        CHECK_FORMAT("bad \uFFFD byte", @"bad %s byte", "\xFF");
        CHECK_FORMAT("100%", @"100%");
        CHECK([[NSString stringWithFormat:@"%@", @protocol(NSCopying)] hasPrefix:@"<Protocol: 0x"]);

        int count = 0;
        CHECK_FORMAT("abc", @"abc%n", &count);
        CHECK_EQUAL(count, 3);
        CHECK_RAISES(NSInvalidArgumentException, "only in a literal",
                     [NSString stringWithFormat:[NSString stringWithUTF8String:"%n"], &count]);
        CHECK_RAISES(NSInvalidArgumentException, "skips", [NSString stringWithFormat:@"%2$d", 1, 2]);
        CHECK_RAISES(NSInvalidArgumentException, "two types", [NSString stringWithFormat:@"%1$d %1$@", 1]);
        CHECK_RAISES(NSInvalidArgumentException, "too large", [NSString stringWithFormat:@"%99999999999d", 1]);
        CHECK_RAISES(NSGenericException, "do not ask",
                     [NSString stringWithFormat:@"%500d %@", 1, [[Touchy new] autorelease]]);
    }
}
