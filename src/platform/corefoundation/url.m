// CFURL, and percent escapes.
#import "bridge.h"

CFTypeID CFURLGetTypeID(void) { return (CFTypeID)[NSURL class]; }

CFURLRef CFURLCreateWithString(__unused CFAllocatorRef allocator, CFStringRef string, CFURLRef base) {
    return HF_RETAINED([NSURL URLWithString:(NSString *)string relativeToURL:(NSURL *)base]);
}

CFStringRef CFURLGetString(CFURLRef url) { return (CFStringRef)[(NSURL *)url relativeString]; }

// Calls the block with each character, which is one UTF-16 unit or a surrogate pair, for as long as it returns true.
static bool each_character(NSString *text, bool (^NS_NOESCAPE visit)(NSString *character)) {
    for (NSRange range = {0, 0}; NSMaxRange(range) < text.length;) {
        range.location = NSMaxRange(range);
        bool is_pair = CFStringIsSurrogateHighCharacter([text characterAtIndex:range.location]);
        range.length = MIN(is_pair ? 2 : 1, text.length - range.location);
        if (!visit([text substringWithRange:range])) return false;
    }
    return true;
}

static bool is_among(NSString *character, CFStringRef characters) {
    return characters && CFStringFind(characters, (CFStringRef)character, 0).location != kCFNotFound;
}

// These are the reserved and unreserved characters of RFC 2396.
static bool is_legal(unichar unit) {
    return unit > 0 && unit < 0x80 && (isalnum(unit) || strchr("!$&'()*+,-./:;=?@_~", unit));
}

static bool append_escapes(NSMutableString *result, NSString *character, NSStringEncoding encoding) {
    NSData *data = [character dataUsingEncoding:encoding];
    const uint8_t *bytes = data.bytes;
    for (NSUInteger i = 0; i < data.length; i++) [result appendFormat:@"%%%02X", bytes[i]];
    return data != nil;
}

CFStringRef CFURLCreateStringByAddingPercentEscapes(__unused CFAllocatorRef allocator, CFStringRef string,
                                                    CFStringRef leave, CFStringRef alsoEscape,
                                                    CFStringEncoding encoding) {
    if (!string) return NULL;
    @autoreleasepool {
        NSMutableString *result = [NSMutableString string];
        bool succeeded = each_character((NSString *)string, ^bool(NSString *character) {
            bool stays = is_legal([character characterAtIndex:0]) ? !is_among(character, alsoEscape)
                                                                  : is_among(character, leave);
            if (!stays) return append_escapes(result, character, hf_ns_encoding(encoding));
            [result appendString:character];
            return true;
        });
        return succeeded ? (CFStringRef)[result copy] : NULL;
    }
}

// Decodes the run of escapes at the index, and moves the index past it. Returns nil if they are malformed.
static NSString *read_escapes(NSString *text, NSUInteger *index, NSStringEncoding encoding) {
    NSMutableData *data = [NSMutableData data];
    for (; *index < text.length && [text characterAtIndex:*index] == '%'; *index += 3) {
        if (*index + 2 >= text.length) return nil;
        const char *digits = [text substringWithRange:NSMakeRange(*index + 1, 2)].UTF8String;
        if (!digits || !isxdigit((uint8_t)digits[0]) || !isxdigit((uint8_t)digits[1])) return nil;
        uint8_t byte = (uint8_t)strtol(digits, NULL, 16);
        [data appendBytes:&byte length:1];
    }
    return [[[NSString alloc] initWithData:data encoding:encoding] autorelease];
}

static NSString *replace_escapes(NSString *text, CFStringRef leave, NSStringEncoding encoding) {
    NSMutableString *result = [NSMutableString string];
    NSUInteger index = 0;
    while (index < text.length) {
        NSUInteger start = index;
        while (index < text.length && [text characterAtIndex:index] != '%') index++;
        [result appendString:[text substringWithRange:NSMakeRange(start, index - start)]];
        NSString *decoded = read_escapes(text, &index, encoding);
        if (!decoded) return nil;
        each_character(decoded, ^bool(NSString *character) {
            if (is_among(character, leave)) return append_escapes(result, character, encoding);
            [result appendString:character];
            return true;
        });
    }
    return [[result copy] autorelease];
}

CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator, CFStringRef string,
                                                                    CFStringRef leave, CFStringEncoding encoding) {
    if (!string || !leave) return CFStringCreateCopy(allocator, string);
    return HF_RETAINED(replace_escapes((NSString *)string, leave, hf_ns_encoding(encoding)));
}

CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
                                                       CFStringRef leave) {
    return CFURLCreateStringByReplacingPercentEscapesUsingEncoding(allocator, string, leave, kCFStringEncodingUTF8);
}

CFStringRef CFURLCopyScheme(CFURLRef url) { return HF_RETAINED([(NSURL *)url scheme]); }

CFStringRef CFURLCopyHostName(CFURLRef url) { return HF_RETAINED([(NSURL *)url host]); }

CFStringRef CFURLCopyLastPathComponent(CFURLRef url) { return HF_RETAINED([(NSURL *)url lastPathComponent]); }

CFStringRef CFURLCopyPath(CFURLRef url) {
    return HF_RETAINED([NSURLComponents componentsWithURL:(NSURL *)url resolvingAgainstBaseURL:NO].percentEncodedPath);
}

CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef leaveEscaped) {
    @autoreleasepool {
        return CFURLCreateStringByReplacingPercentEscapes(NULL, (CFStringRef)[(NSURL *)url query], leaveEscaped);
    }
}

CFURLRef CFURLCopyAbsoluteURL(CFURLRef url) { return HF_RETAINED([(NSURL *)url absoluteURL]); }
