// The text that collections and values give for themselves.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"

#define CHECK_DESCRIPTION(object, expected) CHECK_TEXT([object description].UTF8String, (expected).UTF8String)

@interface Parrot : NSObject
@end
@implementation Parrot
- (NSString *)description {
    return @"<a parrot>";
}
@end

static void test_collections(void) {
    CHECK_DESCRIPTION(@[], @"(\n)");
    CHECK_DESCRIPTION(@{}, @"{\n}");
    CHECK_DESCRIPTION([NSSet set], @"{(\n)}");
    CHECK_DESCRIPTION((@[ @"a1", @2, @-3, @"", NSNull.null ]),
                      @"(\n    a1,\n    2,\n    \"-3\",\n    \"\",\n    \"<null>\"\n)");
    CHECK_DESCRIPTION(@[ @"a_\"\\\n\té!" ], @"(\n    \"a_\\\"\\\\\\n\\t\\U00e9!\"\n)");
    CHECK_DESCRIPTION(@[ [Parrot new] ], @"(\n    \"<a parrot>\"\n)");
    CHECK_DESCRIPTION([NSSet setWithObject:[Parrot new]], @"{(\n    <a parrot>\n)}");
    CHECK_DESCRIPTION(([NSOrderedSet orderedSetWithArray:@[ @"b", @"a a" ]]), @"{(\n    b,\n    \"a a\"\n)}");
    CHECK_DESCRIPTION(@[ @[ @1 ] ], @"(\n        (\n        1\n    )\n)");
    id anything = [NSOrderedSet orderedSet];
    CHECK_DESCRIPTION([anything descriptionWithLocale:nil indent:1], @"    {(\n    )}");

    NSDictionary *nested = @{@"z" : @"1", @"a key" : @{@"k" : @[]}};
    NSString *text = @"{\n    \"a key\" =     {\n        k =         (\n        );\n    };\n    z = 1;\n}";
    CHECK_DESCRIPTION(nested, text);
    CHECK_DESCRIPTION(([NSString stringWithFormat:@"%@", nested.mutableCopy]), text);
    CHECK([[text propertyList] isEqual:nested]);
}

static void test_geometry(void) {
    CHECK_DESCRIPTION([NSValue valueWithRange:NSMakeRange(2, 4)], @"NSRange: {2, 4}");
    CHECK_DESCRIPTION([NSValue valueWithPoint:NSMakePoint(1.5, -2)], @"NSPoint: {1.5, -2}");
    CHECK_DESCRIPTION([NSValue valueWithSize:NSMakeSize(3, 4)], @"NSSize: {3, 4}");
    NSRect rectangle = NSMakeRect(1, 2, 3, 4);
    CHECK_DESCRIPTION([NSValue valueWithRect:rectangle], @"NSRect: {{1, 2}, {3, 4}}");
    CHECK(NSEqualRects(NSRectFromString(NSStringFromRect(rectangle)), rectangle));
    NSRange nowhere = {NSNotFound, 0};
    CHECK(NSEqualRanges(NSRangeFromString(NSStringFromRange(nowhere)), nowhere));
    CHECK(NSEqualRanges(NSRangeFromString(@"{location=2, length=4}"), NSMakeRange(2, 4)));
    CHECK(NSEqualRanges(NSRangeFromString(@"7"), NSMakeRange(7, 0)));
    CHECK(NSEqualRanges(NSRangeFromString(@"none"), NSMakeRange(0, 0)));
}

static void test_numeric_values(void) {
    NSValue *integer = [NSValue valueWithBytes:&(int){-420} objCType:@encode(int)];
    CHECK([integer isEqual:@-420] && [@-420 isEqual:integer] && integer.hash == (@-420).hash);
    CHECK(![integer isEqual:@420] && ![@420 isEqual:integer] && ![integer isEqual:@"-420"]);
    CHECK([[NSValue valueWithBytes:&(BOOL){YES} objCType:@encode(BOOL)] isEqualToValue:@YES]);
    CHECK([@0.5 isEqualToValue:[NSValue valueWithBytes:&(double){0.5} objCType:@encode(double)]]);
    CHECK(![@0 isEqual:[NSValue valueWithBytes:&(int[1]){0} objCType:@encode(int[1])]]);
    CHECK(![@0 isEqual:[NSValue valueWithPointer:NULL]]);
}

int main(void) {
    @autoreleasepool {
        test_collections();
        test_geometry();
        test_numeric_values();
    }
}
