// NSString holds the storage, and NSMutableString changes it. Apart from the initialisers and the primitives, methods
// reach a string's text only by message, so that they serve literals and users' subclasses too.
#import "string_support.h"

#include <stdatomic.h>

@interface NSString () {
  @package
    HfText _text;
    _Atomic(char *) _utf8; // set once, by the first thread to ask
}
@end

// Orders `length` units of `first`, from `start` on, against the first `length` of `second`.
static NSComparisonResult compare_units(NSString *first, NSUInteger start, NSString *second, NSUInteger length) {
    unichar ours[HF_SHORT_TEXT], theirs[HF_SHORT_TEXT];
    for (NSUInteger done = 0, count; done < length; done += count) {
        count = MIN(length - done, (NSUInteger)HF_SHORT_TEXT);
        [first getCharacters:ours range:NSMakeRange(start + done, count)];
        [second getCharacters:theirs range:NSMakeRange(done, count)];
        if (memcmp(ours, theirs, count * sizeof *ours) == 0) continue;
        for (NSUInteger i = 0; i < count; i++)
            if (ours[i] != theirs[i]) return ours[i] < theirs[i] ? NSOrderedAscending : NSOrderedDescending;
    }
    return NSOrderedSame;
}

static NSString *string_with_text(const HfText *text) {
    return [NSString stringWithCharacters:text->units length:text->length];
}

// For an initialiser, which must not leak the object when it raises.
static void require_for_init(NSString *string, SEL selector, const void *argument) {
    if (!argument) hf_require_argument([string autorelease], selector, argument);
}

@implementation NSString

+ (instancetype)string {
    return [[[self alloc] init] autorelease];
}

+ (instancetype)stringWithString:(NSString *)string {
    return [[[self alloc] initWithString:string] autorelease];
}

+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    return [[[self alloc] initWithCharacters:characters length:length] autorelease];
}

+ (instancetype)stringWithUTF8String:(const char *)bytes {
    return [[[self alloc] initWithUTF8String:bytes] autorelease];
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    id string = [[[self alloc] initWithFormat:format arguments:arguments] autorelease];
    va_end(arguments);
    return string;
}

- (instancetype)initWithString:(NSString *)string {
    require_for_init(self, _cmd, string);
    if ((self = [super init])) hf_append_string(&_text, string);
    return self;
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    if (length) require_for_init(self, _cmd, characters);
    if ((self = [super init])) hf_text_append(&_text, characters, length);
    return self;
}

- (instancetype)initWithUTF8String:(const char *)bytes {
    require_for_init(self, _cmd, bytes);
    if ((self = [super init]) && hf_text_append_utf8(&_text, bytes, strlen(bytes))) return self;
    [self release];
    return nil;
}

- (instancetype)initWithFormat:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    id string = [self initWithFormat:format arguments:arguments];
    va_end(arguments);
    return string;
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
    require_for_init(self, _cmd, format);
    HF_LOCAL_TEXT(text);
    @try {
        hf_append_format(&text, format, arguments);
    } @catch (...) {
        [self release];
        @throw;
    }
    return [self initWithCharacters:text.units length:text.length];
}

- (void)dealloc {
    hf_text_free(&_text);
    free(_utf8);
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableString alloc] initWithString:self];
}

- (NSString *)description {
    return self;
}

- (NSUInteger)length {
    return _text.length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    hf_require_range(self, _cmd, NSMakeRange(index, 1), _text.length);
    return _text.units[index];
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    hf_require_range(self, _cmd, range, _text.units ? _text.length : self.length);
    if (_text.units && range.length)
        memcpy(buffer, _text.units + range.location, range.length * sizeof *buffer);
    else
        for (NSUInteger i = 0; i < range.length; i++) buffer[i] = [self characterAtIndex:range.location + i];
}

- (const char *)UTF8String {
    char *known = atomic_load_explicit(&_utf8, memory_order_acquire);
    if (known) return known;
    char *made = hf_copy_utf8(self);
    if (atomic_compare_exchange_strong(&_utf8, &known, made)) return made;
    free(made);
    return known;
}

// FNV-1a, by code units.
- (NSUInteger)hash {
    NSUInteger hash = 0xCBF29CE484222325;
    HF_LOCAL_TEXT(text);
    hf_append_string(&text, self);
    for (size_t i = 0; i < text.length; i++) hash = (hash ^ text.units[i]) * 0x100000001B3;
    return hash;
}

- (BOOL)isEqual:(id)object {
    return [object isKindOfClass:[NSString class]] && [self isEqualToString:object];
}

- (BOOL)isEqualToString:(NSString *)string {
    if (string == self) return YES;
    NSUInteger length = self.length;
    return string && string.length == length && compare_units(self, 0, string, length) == NSOrderedSame;
}

- (NSComparisonResult)compare:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    NSUInteger ours = self.length, theirs = string.length;
    NSComparisonResult order = compare_units(self, 0, string, MIN(ours, theirs));
    if (order != NSOrderedSame || ours == theirs) return order;
    return ours < theirs ? NSOrderedAscending : NSOrderedDescending;
}

- (NSRange)rangeOfString:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    HF_LOCAL_TEXT(text);
    HF_LOCAL_TEXT(pattern);
    hf_append_string(&text, self);
    hf_append_string(&pattern, string);
    size_t index = hf_text_find(&text, &pattern);
    return index == SIZE_MAX ? NSMakeRange(NSNotFound, 0) : NSMakeRange(index, pattern.length);
}

- (BOOL)containsString:(NSString *)string {
    return [self rangeOfString:string].length != 0;
}

- (BOOL)hasPrefix:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    NSUInteger length = string.length;
    return length && length <= self.length && compare_units(self, 0, string, length) == NSOrderedSame;
}

- (BOOL)hasSuffix:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    NSUInteger whole = self.length, length = string.length;
    return length && length <= whole && compare_units(self, whole - length, string, length) == NSOrderedSame;
}

- (NSString *)substringWithRange:(NSRange)range {
    hf_require_range(self, _cmd, range, self.length);
    HF_LOCAL_TEXT(text);
    [self getCharacters:hf_text_extend(&text, range.length) range:range];
    return string_with_text(&text);
}

- (NSString *)substringFromIndex:(NSUInteger)index {
    hf_require_range(self, _cmd, NSMakeRange(index, 0), self.length);
    return [self substringWithRange:NSMakeRange(index, self.length - index)];
}

- (NSString *)substringToIndex:(NSUInteger)index {
    return [self substringWithRange:NSMakeRange(0, index)];
}

- (NSString *)stringByAppendingString:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    HF_LOCAL_TEXT(text);
    hf_append_string(&text, self);
    hf_append_string(&text, string);
    return string_with_text(&text);
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
    hf_require_argument(self, _cmd, format);
    HF_LOCAL_TEXT(text);
    hf_append_string(&text, self);
    va_list arguments;
    va_start(arguments, format);
    hf_append_format(&text, format, arguments);
    va_end(arguments);
    return string_with_text(&text);
}

@end

@implementation NSMutableString

+ (instancetype)stringWithCapacity:(NSUInteger)capacity {
    return [[[self alloc] initWithCapacity:capacity] autorelease];
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [self init];
}

- (id)copyWithZone:(NSZone *)zone {
    return [[NSString alloc] initWithString:self];
}

- (const char *)UTF8String {
    return [NSString stringWithString:self].UTF8String;
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    hf_require_range(self, _cmd, range, _text.length);
    // Copied first, because `string` may be this string.
    HF_LOCAL_TEXT(added);
    hf_append_string(&added, string);
    memcpy(hf_text_splice(&_text, range.location, range.length, added.length), added.units,
           added.length * sizeof *added.units);
}

- (void)appendString:(NSString *)string {
    hf_require_argument(self, _cmd, string);
    [self replaceCharactersInRange:NSMakeRange(self.length, 0) withString:string];
}

- (void)appendFormat:(NSString *)format, ... {
    hf_require_argument(self, _cmd, format);
    va_list arguments;
    va_start(arguments, format);
    NSString *added = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    [self appendString:added];
    [added release];
}

- (void)insertString:(NSString *)string atIndex:(NSUInteger)index {
    [self replaceCharactersInRange:NSMakeRange(index, 0) withString:string];
}

- (void)deleteCharactersInRange:(NSRange)range {
    [self replaceCharactersInRange:range withString:@""];
}

- (void)setString:(NSString *)string {
    [self replaceCharactersInRange:NSMakeRange(0, self.length) withString:string];
}

@end
