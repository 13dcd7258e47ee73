// Collections describe themselves in Apple's layout, one member a line, because tests and logs compare that text.
#import <Foundation/Foundation.h>

// These methods replace Base's.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static void append_indent(NSMutableString *text, NSUInteger level) {
    for (NSUInteger i = 0; i < level; i++) [text appendString:@"    "];
}

static BOOL needs_quotes(NSString *string) {
    NSUInteger length = string.length;
    for (NSUInteger i = 0; i < length; i++) {
        unichar character = [string characterAtIndex:i];
        unichar lower = character | ('a' - 'A');
        if (!(lower >= 'a' && lower <= 'z') && !(character >= '0' && character <= '9')) return YES;
    }
    return length == 0;
}

// As a string is written in an old-style property list.
static NSString *quoted(NSString *string) {
    static const char special[] = "\"\\\a\b\t\n\v\f", escapes[] = "\"\\abtnvf";
    if (!needs_quotes(string)) return string;
    NSUInteger length = string.length;
    NSMutableString *text = [NSMutableString stringWithString:@"\""];
    NSUInteger plainStart = 0;
    for (NSUInteger i = 0; i < length; i++) {
        unichar character = [string characterAtIndex:i];
        BOOL isASCII = character <= SCHAR_MAX;
        const char *found = isASCII ? memchr(special, character, sizeof special - 1) : NULL;
        if (isASCII && !found) continue;
        [text appendString:[string substringWithRange:NSMakeRange(plainStart, i - plainStart)]];
        plainStart = i + 1;
        if (found)
            [text appendFormat:@"\\%c", escapes[found - special]];
        else
            [text appendFormat:@"\\U%04x", character];
    }
    [text appendString:[string substringFromIndex:plainStart]];
    [text appendString:@"\""];
    return text;
}

// A set leaves the descriptions of other objects bare, where an array or a dictionary quotes them.
static NSString *describe_member(id member, id locale, NSUInteger level, BOOL isInSet) {
    if ([member isKindOfClass:NSString.class]) return quoted([member description]);
    if ([member respondsToSelector:@selector(descriptionWithLocale:indent:)])
        return [member descriptionWithLocale:locale indent:level] ?: @"(null)";
    BOOL usesLocale = locale && [member respondsToSelector:@selector(descriptionWithLocale:)];
    NSString *description = usesLocale ? [member descriptionWithLocale:locale] : [member description];
    if (!description) return @"(null)";
    return isInSet || [member isKindOfClass:NSData.class] ? description : quoted(description);
}

static NSString *describe_list(id<NSFastEnumeration> members, id locale, NSUInteger level, BOOL isSet) {
    NSMutableString *text = [NSMutableString string];
    append_indent(text, level);
    [text appendString:isSet ? @"{(" : @"("];
    NSString *separator = @"\n";
    for (id member in members) {
        [text appendString:separator];
        append_indent(text, level + 1);
        [text appendString:describe_member(member, locale, level + 1, isSet)];
        separator = @",\n";
    }
    [text appendString:@"\n"];
    append_indent(text, level);
    [text appendString:isSet ? @")}" : @")"];
    return text;
}

@implementation NSArray (HoldfastDescriptions)

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return describe_list(self, locale, level, NO);
}

@end

@implementation NSSet (HoldfastDescriptions)

- (NSString *)descriptionWithLocale:(id)locale {
    return describe_list(self, locale, 0, YES);
}

@end

@implementation NSOrderedSet (HoldfastDescriptions)

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return describe_list(self, locale, level, YES);
}

@end

@implementation NSDictionary (HoldfastDescriptions)

static NSArray *keys_in_order(NSDictionary *dictionary) {
    NSArray *keys = dictionary.allKeys;
    for (id key in keys)
        if (![key isKindOfClass:NSString.class]) return keys;
    return [keys sortedArrayUsingSelector:@selector(compare:)];
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableString *text = [NSMutableString string];
    append_indent(text, level);
    [text appendString:@"{\n"];
    for (id key in keys_in_order(self)) {
        append_indent(text, level + 1);
        [text appendString:describe_member(key, locale, level + 1, NO)];
        [text appendString:@" = "];
        [text appendString:describe_member([self objectForKey:key], locale, level + 1, NO)];
        [text appendString:@";\n"];
    }
    append_indent(text, level);
    [text appendString:@"}"];
    return text;
}

@end
