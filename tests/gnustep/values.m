// Values that hold pointers, lie at the edge of their range or are kept by an observer; numbers and entities as text.
// test: requires foundation
// test: flags --gnustep
#import "outcomes.h"
#import "raises.h"

_Static_assert(LONG_LONG_MIN == LLONG_MIN && UQUAD_MAX == ULLONG_MAX && SIZE_T_MAX == SIZE_MAX, "Darwin's limits");

static void pointers(void) {
    NSMutableString *text = [@"ebb" mutableCopy], *twin = [text mutableCopy];
    NSValue *value = [NSValue valueWithNonretainedObject:text];
    CHECK(value.pointerValue == (__bridge void *)text && value.nonretainedObjectValue == text);
    CHECK_OBJECT(value, [NSValue valueWithPointer:(__bridge void *)text]);
    CHECK(![value isEqual:[NSValue valueWithNonretainedObject:twin]]);

    NSSet *set = [NSSet setWithObject:value];
    [text appendString:@" tide"];
    CHECK([set containsObject:[NSValue valueWithNonretainedObject:text]]);
}

static NSNumberFormatter *formatter(NSString *locale, NSNumberFormatterStyle style) {
    NSNumberFormatter *result = [NSNumberFormatter new];
    result.locale = [NSLocale localeWithLocaleIdentifier:locale];
    result.numberStyle = style;
    return result;
}

static void parsing(void) {
    NSNumberFormatter *plain = formatter(@"en_US", NSNumberFormatterNoStyle);
    CHECK(![plain numberFromString:@"3m"] && ![plain numberFromString:@"1.2.3"] && ![plain numberFromString:@""]);
    CHECK_OBJECT([plain numberFromString:@" -1.5 "], @-1.5);
    CHECK([plain numberFromString:@"9007199254740993"].longLongValue == 9007199254740993);
    CHECK([plain numberFromString:@"1"] != (id)kCFBooleanTrue);
    CHECK_OBJECT([formatter(@"de_DE", NSNumberFormatterDecimalStyle) numberFromString:@"1.234,5"], @1234.5);
    CHECK_OBJECT([formatter(@"en_US", NSNumberFormatterPercentStyle) numberFromString:@"25%"], @0.25);

    NSNumber *number;
    NSRange range = NSMakeRange(2, 4);
    CHECK([plain getObjectValue:&number forString:@"a 12 m" range:&range error:NULL]);
    CHECK(number.intValue == 12 && NSEqualRanges(range, NSMakeRange(2, 2)));

    plain.generatesDecimalNumbers = YES;
    CHECK([[plain numberFromString:@"0.1"] isKindOfClass:NSDecimalNumber.class]);
    CHECK_OBJECT([plain numberFromString:@"0.1"].stringValue, @"0.1");
    plain.allowsFloats = NO;
    plain.maximum = @10;
    CHECK([plain numberFromString:@"10"] && ![plain numberFromString:@"11"] && ![plain numberFromString:@"0.5"]);
}

static void formatting(void) {
    CHECK_OBJECT([formatter(@"en_US", NSNumberFormatterDecimalStyle) stringFromNumber:@1234.5678], @"1,234.568");
    CHECK_OBJECT([formatter(@"en_US", NSNumberFormatterCurrencyStyle) stringFromNumber:@3.5], @"$3.50");
    NSNumberFormatter *plain = formatter(@"en_US", NSNumberFormatterNoStyle);
    CHECK_OBJECT([plain stringFromNumber:@1234.6], @"1235");
    CHECK_OBJECT([plain stringFromNumber:@9007199254740993L], @"9007199254740993");
    plain.positiveFormat = @"#,##0.00 m";
    CHECK_OBJECT([plain stringFromNumber:@1234.5], @"1,234.50 m");
    plain.negativeFormat = @"(#,##0.00)";
    CHECK_OBJECT([plain stringFromNumber:@-2], @"(2.00)");
}

// It has only the primitive methods.
@interface Doubles : NSDictionary
@end

@implementation Doubles
- (instancetype)initWithObjects:(const id[])objects forKeys:(const id[])keys count:(NSUInteger)count {
    return self;
}
- (NSUInteger)count {
    return 2;
}
- (id)objectForKey:(NSNumber *)key {
    return @(key.intValue * 2);
}
- (NSEnumerator *)keyEnumerator {
    return @[ @1, @2 ].objectEnumerator;
}
@end

static void edges(void) {
    int sum = 0;
    for (NSNumber *key in [Doubles new]) sum += key.intValue;
    CHECK(sum == 3);
    CHECK([@"ebb" writeToFile:@"text" atomically:NO encoding:NSUTF8StringEncoding error:NULL]);
    CHECK_OBJECT([NSString stringWithContentsOfFile:@"text" usedEncoding:NULL error:NULL], @"ebb");
    CHECK([NSError new].description);
    CHECK([[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, NSIntegerMax)] containsIndex:NSIntegerMax - 1]);
    for (NSString *text in @[ @"0", @"-0.00001", @"10000000", @"12345678901234567890.12" ])
        CHECK_OBJECT([NSDecimalNumber decimalNumberWithString:text].stringValue, text);
    CHECK([[NSPredicate predicateWithFormat:@"SELF == '' AND SELF == \"\""] evaluateWithObject:@""]);
    NSDate *now = NSDate.date;
    CHECK([now earlierDate:nil] == now && [now laterDate:nil] == now);
}

static void entities(void) {
    CHECK_OBJECT(CFBridgingRelease(CFXMLCreateStringByEscapingEntities(NULL, CFSTR("<a>&'"), NULL)),
                 @"&lt;a&gt;&amp;&apos;");
    CFStringRef text = CFSTR("&amp;lt; &#65;&#x1F30A; &sea; &land; &#; &");
    NSDictionary *names = @{@"sea" : @"~"};
    CHECK_OBJECT(CFBridgingRelease(CFXMLCreateStringByUnescapingEntities(NULL, text, (__bridge CFDictionaryRef)names)),
                 @"&lt; A🌊 ~ &land; &#; &");
}

@interface Gauge : NSObject
@property int level;
@end

@implementation Gauge
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)changes {
    [(__bridge NSMutableArray *)changes addObject:change];
}
@end

static void kept_changes(void) {
    Gauge *gauge = [Gauge new];
    NSMutableArray *changes = [NSMutableArray array];
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionPrior | NSKeyValueObservingOptionNew;
    [gauge addObserver:gauge forKeyPath:@"level" options:options context:(__bridge void *)changes];
    gauge.level = 3;
    [gauge removeObserver:gauge forKeyPath:@"level"];
    CHECK_OBJECT([changes valueForKey:NSKeyValueChangeNewKey], @[ NSNull.null, @3 ]);
    CHECK_OBJECT([changes valueForKey:NSKeyValueChangeNotificationIsPriorKey], @[ @YES, NSNull.null ]);
}

static void numbers_in_text(void) {
    CHECK(@"3000000000".intValue == INT_MAX && @"-3000000000".intValue == INT_MIN);
    CHECK([[@" 99999999999" mutableCopy] intValue] == INT_MAX && [@"12é" intValue] == 12);

    NSDecimal decimal;
    NSScanner *scanner = [NSScanner scannerWithString:@" -0.10 kg"];
    CHECK([scanner scanDecimal:&decimal] && ![scanner scanDecimal:NULL] && scanner.scanLocation == 6);
    CHECK_OBJECT([NSDecimalNumber decimalNumberWithDecimal:decimal].stringValue, @"-0.1");
}

static void byte_counts(void) {
    NSDictionary<NSNumber *, NSString *> *texts =
        @{@0 : @"Zero KB",
          @1 : @"1 byte",
          @999 : @"999 bytes",
          @723400 : @"723 KB",
          @5000000 : @"5 MB"};
    for (NSNumber *count in texts) CHECK_OBJECT([[NSByteCountFormatter new] stringForObjectValue:count], texts[count]);
    CHECK_OBJECT([NSByteCountFormatter stringFromByteCount:3 << 20 countStyle:NSByteCountFormatterCountStyleBinary],
                 @"3 MB");
}

static void missing_sort_keys(void) {
    NSArray *rows = @[ @{@"name" : @"b"}, @{}, @{@"name" : @"a"}, @{} ];
    rows = [rows sortedArrayUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES] ]];
    CHECK_OBJECT([rows valueForKey:@"name"], @[ NSNull.null, NSNull.null, @"a", @"b" ]);
}

static void astral_characters(void) {
    NSMutableCharacterSet *set = [NSMutableCharacterSet characterSetWithCharactersInString:@"a"];
    [set addCharactersInString:@"😀😁"];
    [set removeCharactersInString:@"😁"];
    CHECK([set longCharacterIsMember:0x1F600] && ![set longCharacterIsMember:0x1F601]);
    CHECK(![set characterIsMember:0xF600] && [set hasMemberInPlane:1] && ![set hasMemberInPlane:2]);
    NSCharacterSet *other = [NSCharacterSet characterSetWithCharactersInString:@"a😁"];
    CHECK(![set isEqual:other] && ![set isSupersetOfSet:other]);
    for (NSString *text in @[ @"😀😁😀", [@"😀😁😀" mutableCopy] ]) {
        CHECK(NSEqualRanges([text rangeOfCharacterFromSet:other], NSMakeRange(2, 2)));
        CHECK(NSEqualRanges([text rangeOfCharacterFromSet:set options:NSBackwardsSearch], NSMakeRange(4, 2)));
        CHECK_OBJECT([text stringByTrimmingCharactersInSet:set], @"😁");
        NSScanner *scanner = [NSScanner scannerWithString:text];
        CHECK([scanner scanCharactersFromSet:set intoString:NULL] && scanner.scanLocation == 2);
        CHECK([scanner scanUpToCharactersFromSet:set intoString:NULL] && scanner.scanLocation == 4);
        CHECK_OBJECT([text componentsSeparatedByCharactersInSet:other], @[ @"😀", @"😀" ]);
    }
}

static void base64(void) {
    for (NSString *text in @[ @"Z", @"Zg", @"Zg=", @"Zm9vYmE" ])
        CHECK(![[NSData alloc] initWithBase64EncodedString:text options:0]);
    NSDataBase64DecodingOptions lenient = NSDataBase64DecodingIgnoreUnknownCharacters;
    CHECK_EQUAL([[NSData alloc] initWithBase64EncodedString:@"Zg=\n=" options:lenient].length, 1);
}

static void errors(void) {
    NSError *error = [NSError errorWithDomain:@"Sea" code:7 userInfo:nil];
    CHECK_OBJECT(error.localizedDescription, @"The operation couldn’t be completed. (Sea error 7.)");
    CHECK_OBJECT(error.description, @"Error Domain=Sea Code=7 \"(null)\"");
    error = [NSError errorWithDomain:@"Sea" code:7 userInfo:@{NSLocalizedDescriptionKey : @"Fog"}];
    CHECK_OBJECT(error.description, @"Error Domain=Sea Code=7 \"Fog\" UserInfo={NSLocalizedDescription=Fog}");
    error = [NSError errorWithDomain:NSPOSIXErrorDomain code:ENOENT userInfo:nil];
    CHECK_OBJECT(error.localizedDescription, @"The operation couldn’t be completed. No such file or directory");
}

static BOOL holds(NSString *format, NSString *text) {
    return [[NSPredicate predicateWithFormat:format argumentArray:nil] evaluateWithObject:text];
}

static void predicate_options(void) {
    for (NSString *format in @[
             @"SELF ==[d] 'Maree'", @"SELF ==[c] 'MARÉE'", @"SELF BEGINSWITH[cd] 'mare'", @"SELF ENDSWITH[d] 'èe'",
             @"SELF CONTAINS[d] 'ree'", @"SELF LIKE[d] 'M*ee'", @"SELF IN[cd] {'màree'}", @"SELF !=[d] 'maree'"
         ])
        if (!holds(format, @"Marée")) FAIL("%s is false", format.UTF8String);
    CHECK(!holds(@"SELF == 'Maree'", @"Marée") && !holds(@"SELF CONTAINS[c] 'ree'", @"Marée"));
}

// Each node outlives the tree that it was made in.
static void xml_attributes(void) {
    NSXMLDocument *document;
    NSXMLNode *copy, *duplicate;
    @autoreleasepool {
        NSXMLElement *boat = [NSXMLElement elementWithName:@"n:boat"];
        for (NSString *name in @[ @"xml:lang", @"sea:depth", @"sea:depth" ]) {
            duplicate = [NSXMLNode attributeWithName:name stringValue:@"4"];
            [boat addAttribute:duplicate];
        }
        copy = [[boat attributeForName:@"sea:depth"] copy];
        document = [NSXMLDocument documentWithRootElement:boat];
        CHECK_RAISES(NSInternalInconsistencyException, "not an attribute", [boat addAttribute:[boat copy]]);
        CHECK_RAISES(NSInternalInconsistencyException, "not a namespace", [boat addNamespace:copy]);
    }
    CHECK_OBJECT(document.rootElement.XMLString, @"<n:boat xml:lang=\"4\" sea:depth=\"4\"></n:boat>");
    CHECK_OBJECT(copy.name, @"sea:depth");
    CHECK_OBJECT(duplicate.name, @"sea:depth");
}

static void xml_namespaces(void) {
    NSXMLNode *child, *attribute, *declaration, *orphan;
    @autoreleasepool {
        NSString *text = @"<a xmlns:s='urn:sea'><s:b s:c='1'>x</s:b></a>";
        NSXMLDocument *document = [[NSXMLDocument alloc] initWithXMLString:text options:0 error:NULL];
        NSXMLDocument *copy = [document copy];
        [copy.rootElement addAttribute:[NSXMLNode attributeWithName:@"d" stringValue:@"2"]];
        child = [[document.rootElement copy] childAtIndex:0];
        attribute = [[(NSXMLElement *)child attributeForName:@"s:c"] copy];
        declaration = [document nodesForXPath:@"/a/namespace::s" error:NULL].firstObject;
        [document.rootElement removeNamespaceForPrefix:@"s"];
        copy.rootElement.namespaces = @[];
        orphan = [copy.rootElement childAtIndex:0];
        CHECK_OBJECT([document.rootElement childAtIndex:0].name, @"s:b");
    }
    CHECK_OBJECT((@[ child.name, child.URI, orphan.name ]), @[ @"s:b", @"urn:sea", @"s:b" ]);
    CHECK_OBJECT((@[ attribute.name, attribute.URI, declaration.stringValue ]), @[ @"s:c", @"urn:sea", @"urn:sea" ]);
}

int main(void) {
    @autoreleasepool {
        pointers();
        parsing();
        formatting();
        edges();
        entities();
        kept_changes();
        numbers_in_text();
        byte_counts();
        missing_sort_keys();
        astral_characters();
        base64();
        errors();
        predicate_options();
        xml_attributes();
        xml_namespaces();
    }
}
