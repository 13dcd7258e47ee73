// XML's entities.
#import "bridge.h"

static NSDictionary *predefined_entities(void) {
    return @{@"amp" : @"&", @"lt" : @"<", @"gt" : @">", @"quot" : @"\"", @"apos" : @"'"};
}

CFStringRef CFXMLCreateStringByEscapingEntities(__unused CFAllocatorRef allocator, CFStringRef string,
                                                __unused CFDictionaryRef entities) {
    NSString *text = (NSString *)string;
    NSDictionary *characters = predefined_entities();
    // The ampersand goes first, since each replacement has one.
    for (NSString *name in @[ @"amp", @"lt", @"gt", @"quot", @"apos" ])
        text = [text stringByReplacingOccurrencesOfString:characters[name]
                                               withString:[NSString stringWithFormat:@"&%@;", name]];
    return HF_RETAINED(text);
}

// The character that "#65" or "#x41" names, or nil.
static NSString *numbered_character(NSString *reference) {
    bool is_hex = [reference hasPrefix:@"#x"];
    const char *digits = reference.UTF8String + (is_hex ? 2 : 1);
    char *end;
    unsigned long number = strtoul(digits, &end, is_hex ? 16 : 10);
    if (!isxdigit((unsigned char)*digits) || *end || number > 0x10FFFF) return nil;
    uint32_t unit = CFSwapInt32HostToBig((uint32_t)number);
    return [[[NSString alloc] initWithBytes:&unit length:sizeof unit
                                   encoding:NSUTF32BigEndianStringEncoding] autorelease];
}

CFStringRef CFXMLCreateStringByUnescapingEntities(__unused CFAllocatorRef allocator, CFStringRef string,
                                                  CFDictionaryRef entities) {
    NSArray *pieces = [(NSString *)string componentsSeparatedByString:@"&"];
    NSMutableString *result = [NSMutableString stringWithString:pieces[0]];
    NSDictionary *predefined = predefined_entities();
    for (NSUInteger i = 1; i < pieces.count; i++) {
        NSString *piece = pieces[i];
        NSRange end = [piece rangeOfString:@";" options:NSLiteralSearch];
        NSString *name = end.length ? [piece substringToIndex:end.location] : @"";
        NSString *text = [name hasPrefix:@"#"] ? numbered_character(name) : predefined[name];
        if (!text) text = ((NSDictionary *)entities)[name];
        [result appendString:text ?: @"&"];
        [result appendString:text ? [piece substringFromIndex:NSMaxRange(end)] : piece];
    }
    return HF_RETAINED(result);
}
