// Strings in each of their forms: tagged, ASCII and UTF-16 literals, made at run time, mutable, and a user's subclass.
// test: flags -fobjc-arc-exceptions
#import "raises.h"

@interface Alphabet : NSString
@end
@implementation Alphabet
- (NSUInteger)length {
    return 26;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    if (index >= 26) [NSException raise:NSRangeException format:@"out of bounds"];
    return (unichar)('a' + index);
}
@end

static void check_forms(NSString *literal, const char *bytes, NSUInteger length) {
    NSString *forms[] = {literal, [NSString stringWithUTF8String:bytes], [literal mutableCopy],
                         [[literal mutableCopy] copy]};
    for (int i = 0; i < 4; i++) {
        NSString *string = forms[i];
        CHECK_TEXT(string.UTF8String, bytes);
        CHECK_EQUAL(string.length, length);
        CHECK([string isKindOfClass:[NSString class]] && [string isKindOfClass:[NSMutableString class]] == (i == 2));
        CHECK([string isEqual:literal] && [literal isEqual:string] && string.hash == literal.hash);
        CHECK(![string isEqual:[literal stringByAppendingString:@"!"]] && ![string isEqual:nil]);
        CHECK(![string isEqual:[NSObject new]] && ![string isEqualToString:nil]);
        CHECK(([string copy] == string) == (i != 2) && [string.description isEqual:string]);
        for (NSUInteger at = 0; at < length; at++)
            CHECK([string characterAtIndex:at] == [forms[1] characterAtIndex:at]);
        CHECK_RAISES(NSRangeException, "out of bounds", [string characterAtIndex:length]);
        CHECK_RAISES(NSRangeException, "out of bounds", [string substringWithRange:NSMakeRange(1, NSUIntegerMax)]);
        CHECK_RAISES(NSRangeException, "out of bounds", [string substringFromIndex:length + 1]);
    }
}

static void check_bad_text(void) {
    const char *broken[] = {"\x80", "a\xC3", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) CHECK(![NSString stringWithUTF8String:broken[i]]);
    CHECK_TEXT([@"🐈" substringToIndex:1].UTF8String, "\uFFFD");
    CHECK_EQUAL(@"a\0b".length, 3);
    id nothing = nil;
    const char *no_bytes = NULL;
    CHECK_RAISES(NSInvalidArgumentException, "nil argument", [NSString stringWithUTF8String:no_bytes]);
    CHECK_RAISES(NSInvalidArgumentException, "nil argument", [NSString stringWithString:nothing]);
    CHECK_RAISES(NSInvalidArgumentException, "appendString:", [[NSMutableString new] appendString:nothing]);
}

static void check_every_code_point(void) {
    NSMutableString *all = [NSMutableString string];
    for (unichar unit = 1; unit < 0xD800; unit += 3) [all appendString:[NSString stringWithCharacters:&unit length:1]];
    for (unichar high = 0xD800; high < 0xDC00; high++)
        [all appendString:[NSString stringWithCharacters:(unichar[]){high, high + 0x400} length:2]];
    CHECK([[NSString stringWithUTF8String:all.UTF8String] isEqual:all]);
}

static NSString *random_text(char *bytes, size_t most) {
    size_t length = (size_t)random() % most;
    for (size_t i = 0; i < length; i++) bytes[i] = random() % 4 ? 'a' : 'b';
    bytes[length] = '\0';
    return [NSString stringWithUTF8String:bytes];
}

// libc is the oracle. The long texts cross the size of the library's stack buffers.
static void check_against_libc(void) {
    for (int round = 0; round < 1000; round++) {
        char a[600], b[600], edited[1200];
        NSString *first = random_text(a, round % 10 ? 20 : 600), *second = random_text(b, round % 20 ? 7 : 600);
        size_t length = strlen(a), other = strlen(b);
        const char *found = other ? strstr(a, b) : NULL;
        CHECK_EQUAL([first rangeOfString:second].location, found ? found - a : NSNotFound);
        CHECK_EQUAL([first containsString:second], found != NULL);
        CHECK_EQUAL([first compare:second], (strcmp(a, b) > 0) - (strcmp(a, b) < 0));
        CHECK_EQUAL([first hasPrefix:second], found == a);
        CHECK_EQUAL([first hasSuffix:second], other && other <= length && strcmp(a + length - other, b) == 0);

        size_t start = (size_t)random() % (length + 1), count = (size_t)random() % (length - start + 1);
        NSMutableString *text = [first mutableCopy];
        [text replaceCharactersInRange:NSMakeRange(start, count) withString:second];
        snprintf(edited, sizeof edited, "%.*s%s%s", (int)start, a, b, a + start + count);
        CHECK_TEXT(text.UTF8String, edited);
    }
}

int main(void) {
    const char *kept;
    @autoreleasepool {
        check_forms(@"", "", 0);
        check_forms(@"eight ch", "eight ch", 8);
        check_forms(@"nine char", "nine char", 9);
        check_forms(@"é", "é", 1);
        check_forms(@"猫 is 🐈", "猫 is 🐈", 7);
        check_forms([Alphabet new], "abcdefghijklmnopqrstuvwxyz", 26);
        check_bad_text();
        check_every_code_point();
        check_against_libc();

        NSMutableString *text = [NSMutableString stringWithString:@"ab"];
        [text appendString:text];
        [text insertString:text atIndex:1];
        [text deleteCharactersInRange:NSMakeRange(0, 2)];
        [text appendFormat:@"%@%d", text, 1];
        CHECK_TEXT(text.UTF8String, "babbabbabbab1");
        [text setString:@"x"];
        CHECK_TEXT(([text stringByAppendingFormat:@"%d", 2].UTF8String), "x2");
        kept = @"short".UTF8String;
    }
    CHECK_TEXT(kept, "short");
}
