// Core Foundation's values and collections, from both sides of the bridge.
// test: requires foundation
// test: flags --gnustep
#import "cat.h"
#import "raises.h"

#define OBJECT(reference) ((__bridge id)(reference))
#define CF(object) ((__bridge CFTypeRef)(object))
#define VALUE(number) ((const void *)(intptr_t)(number))
// Takes over the reference.
#define CHECK_CREATED(reference, ...) CHECK([CFBridgingRelease(reference) isEqual:(__VA_ARGS__)])

static int references;
static const void *count_up(CFAllocatorRef allocator, const void *value) { return references++, value; }
static void count_down(CFAllocatorRef allocator, const void *value) { references--; }
static Boolean same_last_digit(const void *left, const void *right) {
    return (intptr_t)left % 10 == (intptr_t)right % 10;
}
static CFHashCode last_digit(const void *value) { return (uintptr_t)value % 10; }
static CFComparisonResult by_value(const void *left, const void *right, void *context) {
    return (intptr_t)left - (intptr_t)right;
}
static void note_value(const void *value, void *context) { note("%ld", (long)value); }

static void types(void) {
    CHECK(CFGetTypeID(CF(@1)) == CFNumberGetTypeID() && CFGetTypeID(CF(@YES)) == CFBooleanGetTypeID());
    CHECK(CFGetTypeID(CF(@1.5)) == CFNumberGetTypeID() && CFGetTypeID(CF([NSMutableData data])) == CFDataGetTypeID());
    CHECK(CFGetTypeID(CF([NSDate date])) == CFDateGetTypeID() && CFGetTypeID(kCFNull) == CFNullGetTypeID());
    CHECK(CFGetTypeID(CFSTR("a")) == CFStringGetTypeID() && CFGetTypeID(CF([Cat new])) != CFStringGetTypeID());

    int8_t small;
    int64_t large = INT64_MAX;
    double real;
    CHECK_CREATED(CFNumberCreate(NULL, kCFNumberCFIndexType, &large), @(INT64_MAX));
    CHECK(!CFNumberGetValue(CF(@300), kCFNumberCharType, &small) && small == 44);
    CHECK(!CFNumberGetValue(CF(@2.5), kCFNumberLongType, &large) && large == 2);
    CHECK(!CFNumberGetValue(CF(@(INT64_MAX)), kCFNumberDoubleType, &real));
    CHECK(CFNumberGetValue(CF(@(NAN)), kCFNumberDoubleType, &real) && isnan(real));
    CHECK(CFNumberIsFloatType(CF(@2.5)) && CFNumberGetByteSize(CF(@(1LL << 40))) == 8);

    CFMutableDataRef data = CFDataCreateMutableCopy(NULL, 0, CF([NSData dataWithBytes:"abcabc" length:6]));
    CFDataDeleteBytes(data, CFRangeMake(0, 1));
    CFDataReplaceBytes(data, CFRangeMake(1, 1), (const UInt8 *)"--", 2);
    CHECK_EQUAL(
        CFDataFind(data, CF([NSData dataWithBytes:"b" length:1]), CFRangeMake(0, 6), kCFDataSearchBackwards).location,
        4);
    CHECK_CREATED(data, [NSData dataWithBytes:"b--abc" length:6]);

    CFUUIDRef uuid = CFUUIDCreateFromString(NULL, CFSTR("00112233-4455-6677-8899-aabbccddeeff"));
    CHECK_EQUAL(CFUUIDGetUUIDBytes(uuid).byte15, 0xFF);
    CHECK_CREATED(CFUUIDCreateString(NULL, uuid), @"00112233-4455-6677-8899-AABBCCDDEEFF");
    CFRelease(uuid);
}

static void arrays(void) {
    CFArrayCallBacks callbacks = {0, count_up, count_down, NULL, same_last_digit};
    const void *values[] = {VALUE(31), VALUE(0), VALUE(12), VALUE(21)};
    CFArrayRef fixed = CFArrayCreate(NULL, values, 4, &callbacks);
    CHECK_RAISES(NSInternalInconsistencyException, "immutable", CFArrayAppendValue((CFMutableArrayRef)fixed, VALUE(1)));
    CFMutableArrayRef array = CFArrayCreateMutableCopy(NULL, 0, fixed);
    CFRange all = CFRangeMake(0, 4);
    CHECK(references == 8 && CFEqual(fixed, array) && CFGetTypeID(array) == CFArrayGetTypeID());
    CHECK(CFArrayGetCountOfValue(array, all, VALUE(1)) == 2 && CFArrayGetLastIndexOfValue(array, all, VALUE(1)) == 3);
    CHECK_RAISES(NSRangeException, "out of bounds", CFArrayGetValueAtIndex(array, 4));
    CFArraySortValues(array, all, by_value, NULL);
    CHECK_EQUAL(CFArrayBSearchValues(array, all, VALUE(13), by_value, NULL), 2);
    CFArrayReplaceValues(array, CFRangeMake(1, 1), values, 3);
    CFArraySetValueAtIndex(array, 6, VALUE(5));
    CFArrayApplyFunction(array, CFRangeMake(0, 7), note_value, NULL);
    CHECK_NOTES("0 31 0 12 21 31 5");
    CHECK([CFBridgingRelease(CFCopyDescription(array)) containsString:@"0x1f"]);
    CFRelease(array);
    CFRelease(fixed);
    CHECK_EQUAL(references, 0);

    // The usual list of delegates, which does not own them.
    deaths = 0;
    NSMutableArray *delegates = CFBridgingRelease(CFArrayCreateMutable(NULL, 0, NULL));
    @autoreleasepool {
        Cat *cat = [Cat new];
        [delegates addObjectsFromArray:@[ cat, @"x", cat ]];
        CHECK([delegates containsObject:cat] && [delegates subarrayWithRange:NSMakeRange(1, 2)].lastObject == cat);
        CHECK_EQUAL([delegates arrayByAddingObject:@"y"].count, 4);
        [delegates removeObject:@"x"];
    }
    CHECK(deaths == 1 && delegates.count == 2);

    CFBinaryHeapRef heap =
        CFBinaryHeapCreate(NULL, 0, &(CFBinaryHeapCallBacks){0, count_up, count_down, NULL, by_value}, NULL);
    for (int i = 0; i < 11; i++) CFBinaryHeapAddValue(heap, VALUE(i * 7 % 11));
    for (int i = 0; i < 8; i++, CFBinaryHeapRemoveMinimumValue(heap)) CHECK_EQUAL(CFBinaryHeapGetMinimum(heap), i);
    CFBinaryHeapApplyFunction(heap, note_value, NULL);
    CHECK_NOTES("8 9 10");
    CFRelease(heap);
    CHECK_EQUAL(references, 0);
}

static void tables(void) {
    CFDictionaryKeyCallBacks keys = {0, count_up, count_down, NULL, same_last_digit, last_digit};
    CFMutableDictionaryRef digits = CFDictionaryCreateMutable(NULL, 0, &keys, NULL);
    for (int i = 0; i < 100; i++) CFDictionaryAddValue(digits, VALUE(i), VALUE(i));
    CFDictionaryReplaceValue(digits, VALUE(13), VALUE(4));
    CFDictionaryRemoveValue(digits, VALUE(19));
    const void *value = VALUE(1);
    CHECK(CFDictionaryGetValueIfPresent(digits, VALUE(0), &value) && value == NULL);
    CHECK(references == 9 && CFDictionaryGetCountOfValue(digits, VALUE(4)) == 2);
    CFDictionaryRef copy = CFDictionaryCreateCopy(NULL, digits);
    CHECK(CFEqual(copy, digits) && CFDictionaryGetValue(copy, VALUE(77)) == VALUE(7));
    CFDictionaryRemoveAllValues(digits);
    CFRelease(copy);
    CHECK_EQUAL(references, 0);
    CFRelease(digits);

    // Keys need not be able to copy themselves, unless Foundation's method stores them.
    deaths = 0;
    @autoreleasepool {
        NSMutableDictionary *owners = CFBridgingRelease(
            CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks));
        NSMutableString *name = [NSMutableString stringWithString:@"name"];
        for (int i = 0; i < 40; i++) owners[@(i).stringValue] = @(i);
        owners[name] = @"Tom";
        [name setString:@"other"];
        CHECK([owners[@"name"] isEqual:@"Tom"] && [[NSDictionary dictionaryWithDictionary:owners] isEqual:owners]);
        CHECK([owners.description containsString:@"Tom"] && [NSJSONSerialization isValidJSONObject:owners]);
        NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:owners];
        CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:archive] isEqual:owners]);
        CFDictionarySetValue((__bridge CFMutableDictionaryRef)owners, CF([Cat new]), CF([Cat new]));
        CHECK(deaths == 0 && owners.allKeys.count == 42 && owners.allValues.count == 42);
        CHECK_RAISES(NSGenericException, "mutated", for (id key in owners)[owners removeObjectForKey:key]);
    }
    CHECK_EQUAL(deaths, 2);

    CFMutableSetRef set =
        CFSetCreateMutable(NULL, 0, &(CFSetCallBacks){0, count_up, count_down, NULL, same_last_digit, last_digit});
    CFSetAddValue(set, VALUE(1));
    CFSetAddValue(set, VALUE(11));
    CFSetReplaceValue(set, VALUE(2));
    CHECK(CFSetGetCount(set) == 1 && CFSetGetValue(set, VALUE(21)) == VALUE(1));
    CFSetSetValue(set, VALUE(11));
    CFSetApplyFunction(set, note_value, NULL);
    CHECK_NOTES("11");
    CFRelease(set);
    CHECK_EQUAL(references, 0);

    NSMutableSet *observers = CFBridgingRelease(CFSetCreateMutable(NULL, 0, NULL));
    [observers addObjectsFromArray:@[ @"a", @"b" ]];
    CHECK([observers isEqual:[NSSet setWithObjects:@"a", @"b", nil]] && [[observers copy] allObjects].count == 2);
}

static void strings(void) {
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, CFSTR("--\u00c9t\u00e9 \u4e2d---"));
    CFStringTrim(text, CFSTR("--"));
    CHECK(CFStringHasSuffix(text, CFSTR("\u4e2d-")) && !CFStringHasPrefix(text, CFSTR("")));
    CHECK(CFStringTransform(text, NULL, kCFStringTransformMandarinLatin, false));
    CHECK(CFStringTransform(text, NULL, kCFStringTransformStripDiacritics, false));
    CHECK(!CFStringTransform(text, NULL, CFSTR("No-Such"), false));
    CFStringAppendFormat(text, NULL, CFSTR("%@"), CFSTR("\u00df"));
    CFStringUppercase(text, NULL);
    CHECK_EQUAL(CFStringFindAndReplace(text, CFSTR("e"), CFSTR("ee"), CFRangeMake(0, 3), kCFCompareCaseInsensitive), 2);
    CHECK_CREATED(text, @"eeTee ZHONG-SS");
    CHECK_EQUAL(CFStringFind(CFSTR("abc"), CFSTR("x"), 0).location, kCFNotFound);
    CHECK_TEXT(CFStringGetCStringPtr(CFSTR("a longer literal"), kCFStringEncodingUTF8), "a longer literal");

    CFStringTokenizerRef words = CFStringTokenizerCreate(NULL, CFSTR("Skip: it's 4.5, \u00e9h?"), CFRangeMake(4, 15),
                                                         kCFStringTokenizerUnitWord, NULL);
    while (CFStringTokenizerAdvanceToNextToken(words) != kCFStringTokenizerTokenNone) {
        CFRange word = CFStringTokenizerGetCurrentTokenRange(words);
        note("%ld+%ld", word.location, word.length);
    }
    CHECK_NOTES("6+4 11+3 16+2");
    CFRelease(words);

    NSString *long_text = [@"" stringByPaddingToLength:200 withString:@"0123456789" startingAtIndex:0];
    CFStringInlineBuffer buffer;
    CFStringInitInlineBuffer(CF(long_text), &buffer, CFRangeMake(3, 150));
    for (int i = 149; i >= 0; i--) CHECK_EQUAL(CFStringGetCharacterFromInlineBuffer(&buffer, i), '0' + (i + 3) % 10);
    CHECK_EQUAL(CFStringGetCharacterFromInlineBuffer(&buffer, 150), 0);

    CHECK_CREATED(CFURLCreateStringByAddingPercentEscapes(NULL, CFSTR("a b&[\U0001F600]/%"), CFSTR("["), CFSTR("&"),
                                                          kCFStringEncodingUTF8),
                  @"a%20b%26[%F0%9F%98%80%5D/%25");
    CHECK_CREATED(CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("a%20%c3%a9%26"), CFSTR("&")), @"a \u00e9%26");
    CHECK(!CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("a%2"), CFSTR("")));
}

static void encodings(void) {
    CFStringRef text = CFSTR("a\u00e9\U0001F600z");
    CFRange all = CFRangeMake(0, 5);
    UInt8 bytes[32];
    CFIndex used;
    size_t pending = PENDING();
    // Only whole characters are converted.
    const CFIndex converted[] = {0, 1, 1, 2, 2, 2, 2, 4, 5};
    for (CFIndex room = 0; room <= 8; room++)
        CHECK_EQUAL(CFStringGetBytes(text, all, kCFStringEncodingUTF8, 0, false, bytes, room, NULL), converted[room]);
    CHECK(CFStringGetBytes(text, all, kCFStringEncodingISOLatin1, 0, false, NULL, 0, &used) == 2 && used == 2);
    CHECK(CFStringGetBytes(text, all, kCFStringEncodingASCII, '?', false, bytes, 32, &used) == 5);
    CHECK(used == 4 && memcmp(bytes, "a??z", 4) == 0);
    CHECK(CFStringGetBytes(text, all, kCFStringEncodingUTF16, 0, false, bytes, 32, &used) == 5 && used == 10);
    CHECK(!CFStringCreateWithCString(NULL, "\xFF", kCFStringEncodingUTF8));
    CHECK_EQUAL(PENDING(), pending);

    const CFStringEncoding some[] = {kCFStringEncodingUTF8, kCFStringEncodingUTF16, kCFStringEncodingUTF32,
                                     kCFStringEncodingGB_18030_2000};
    for (size_t i = 0; i < sizeof some / sizeof *some; i++) {
        CFDataRef data = CFStringCreateExternalRepresentation(NULL, text, some[i], 0);
        CHECK_CREATED(CFStringCreateFromExternalRepresentation(NULL, data, some[i]), OBJECT(text));
        CFRelease(data);
    }
    CHECK_CREATED(CFStringCreateWithBytes(NULL, (const UInt8 *)"\xFE\xFF\0a", 4, kCFStringEncodingUTF16, true), @"a");
    const UniChar marked[] = {0xFEFF, 'a'};
    CHECK_EQUAL([CFBridgingRelease(CFStringCreateWithCharacters(NULL, marked, 2)) length], 2);

    for (const CFStringEncoding *each = CFStringGetListOfAvailableEncodings(); *each != kCFStringEncodingInvalidId;
         each++)
        CHECK(CFStringIsEncodingAvailable(*each) && CFStringGetNameOfEncoding(*each));
    CHECK_EQUAL(CFStringConvertEncodingToNSStringEncoding(kCFStringEncodingUTF16LE), NSUTF16LittleEndianStringEncoding);
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("Latin1")), kCFStringEncodingISOLatin1);
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("no such")), kCFStringEncodingInvalidId);
    CHECK(CFEqual(CFStringConvertEncodingToIANACharSetName(kCFStringEncodingUTF8), CFSTR("utf-8")));
}

int main(void) {
    @autoreleasepool {
        types();
        arrays();
        tables();
        strings();
        encodings();
    }
}
