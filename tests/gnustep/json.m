// JSON: exact numbers, Apple's layout, and what is refused.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"

static id parse(NSString *text, NSJSONReadingOptions options) {
    NSError *error;
    NSData *data = [text dataUsingEncoding:NSUTF8StringEncoding];
    id object = [NSJSONSerialization JSONObjectWithData:data options:options error:&error];
    CHECK(object ? !error : error.code == NSPropertyListReadCorruptError);
    return object;
}

static NSString *text_of(id object, NSJSONWritingOptions options) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:object options:options error:NULL];
    return [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding];
}

static void texts_survive(void) {
    NSArray *texts = @[
        @"[-9223372036854775808,9007199254740993,18446744073709551615]", @"[0.1,-2.5e-07,0.30000000000000004]",
        @"{\"a\":[],\"b\":{\"c\":null},\"d\":[true,false,1]}", @"[\"é😀\\n\\\"\\\\\\/\\u0000\\u001f\"]"
    ];
    for (NSString *text in texts) CHECK_OBJECT(text_of(parse(text, 0), NSJSONWritingSortedKeys), text);
    CHECK_OBJECT(text_of(
                     @{@"a" : @[ @1, @0.1F ]}, NSJSONWritingPrettyPrinted),
                 @"{\n  \"a\" : [\n    1,\n    0.1\n  ]\n}");
    CHECK_OBJECT(text_of(@"/", NSJSONWritingFragmentsAllowed | NSJSONWritingWithoutEscapingSlashes), @"\"/\"");
    CHECK_OBJECT(parse(@"7", NSJSONReadingFragmentsAllowed), @7);

    NSInputStream *stream = [NSInputStream inputStreamWithData:[NSData dataWithBytes:"\xEF\xBB\xBF[\r\n1]" length:8]];
    [stream open];
    CHECK_OBJECT([NSJSONSerialization JSONObjectWithStream:stream options:0 error:NULL], @[ @1 ]);
}

static void bad_input_is_refused(void) {
    NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"[" startingAtIndex:0];
    NSArray *texts = @[
        @"", @"7", @"[1 2]", @"{\"a\":1 \"b\":2}", @"[1]x", @"[01]", @"[-]", @"[1.]", @"[1e999]", @"[\"\\x\"]",
        @"[\"\n\"]", @"[\"open", @"[tru]", deep
    ];
    for (NSString *text in texts) CHECK_OBJECT(parse(text, 0), nil);
    CHECK(![NSJSONSerialization JSONObjectWithData:[NSData dataWithBytes:"[\"\xFF\"]" length:5] options:0 error:NULL]);

    for (id object in @[ @"top", @[ @[ NSDate.date ] ], @{@"a" : @{@1 : @2}}, @[ @(NAN) ] ]) {
        CHECK(![NSJSONSerialization isValidJSONObject:object]);
        CHECK_RAISES(NSInvalidArgumentException, "Invalid", text_of(object, 0));
    }
}

int main(void) {
    @autoreleasepool {
        texts_survive();
        bad_input_is_refused();
    }
}
