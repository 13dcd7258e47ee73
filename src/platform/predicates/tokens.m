#import "tokens.h"

id hf_take_argument(NSString *conversion, va_list *arguments) {
    char kind = (char)[conversion characterAtIndex:conversion.length - 1];
    bool is_wide = strpbrk(conversion.UTF8String, "lqzt") != NULL;
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized,bugprone-branch-clone): the caller starts it; the types differ
    if (kind == '@' || kind == 'K') return va_arg(*arguments, id);
    if (kind == 's') return [NSString stringWithFormat:@"%s", va_arg(*arguments, const char *)];
    if (strchr("eEfgG", kind)) return @(va_arg(*arguments, double));
    if (strchr("dDicC", kind)) return is_wide ? @(va_arg(*arguments, long long)) : @(va_arg(*arguments, int));
    return is_wide ? @(va_arg(*arguments, unsigned long long)) : @(va_arg(*arguments, unsigned));
    // NOLINTEND(clang-analyzer-valist.Uninitialized,bugprone-branch-clone)
}

static NSString *unquoted(NSString *literal) {
    NSMutableData *units = [NSMutableData data];
    for (NSUInteger i = 1; i + 1 < literal.length; i++) {
        unichar unit = [literal characterAtIndex:i];
        if (unit == '\\') {
            unit = [literal characterAtIndex:++i];
            if (unit == 'n') unit = '\n';
            if (unit == 'r') unit = '\r';
            if (unit == 't') unit = '\t';
            if ((unit == 'u' || unit == 'U') && i + 5 < literal.length) {
                unit = (unichar)strtol([literal substringWithRange:NSMakeRange(i + 1, 4)].UTF8String, NULL, 16);
                i += 4;
            }
        }
        [units appendBytes:&unit length:sizeof unit];
    }
    return [NSString stringWithCharacters:units.bytes ?: u"" length:units.length / sizeof(unichar)];
}

static NSNumber *number_from(NSString *literal) {
    char *end;
    errno = 0;
    long long integer = strtoll(literal.UTF8String, &end, [literal.lowercaseString hasPrefix:@"0x"] ? 16 : 10);
    return *end || errno ? @(literal.doubleValue) : @(integer);
}

// The groups of the pattern.
enum { STRING = 1, NUMBER, CONVERSION };

static NSRegularExpression *token_pattern(void) {
    static NSRegularExpression *pattern;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        NSString *text = @"('(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")"
                          "|(0[xX][0-9a-fA-F]+|[0-9]*\\.?[0-9]+(?:[eE][-+]?[0-9]+)?)"
                          "|(%[hlqzt]*[@KsdDicCuUoOxXeEfgG])"
                          "|[$#@]?\\w+(?::\\w+)*:?"
                          "|\\*\\*|&&|\\|\\||<<|>>|<>|[<>=!]=|=[<>]|\\S";
        pattern = [[NSRegularExpression alloc] initWithPattern:text options:0 error:NULL];
    });
    return pattern;
}

NSArray *hf_format_tokens(NSString *format, id(NS_NOESCAPE ^ argument)(NSString *conversion)) {
    if (!format)
        [NSException raise:NSInvalidArgumentException format:@"The format of a predicate or expression is nil"];
    NSMutableArray *tokens = [NSMutableArray array];
    for (NSTextCheckingResult *match in [token_pattern() matchesInString:format
                                                                 options:0
                                                                   range:NSMakeRange(0, format.length)]) {
        NSString *text = [format substringWithRange:match.range];
        id token = text;
        if ([match rangeAtIndex:STRING].length) token = [NSExpression expressionForConstantValue:unquoted(text)];
        if ([match rangeAtIndex:NUMBER].length) token = [NSExpression expressionForConstantValue:number_from(text)];
        if ([match rangeAtIndex:CONVERSION].length) token = argument(text);
        if ([text isEqual:@"%K"])
            token = [NSExpression expressionForKeyPath:token];
        else if ([match rangeAtIndex:CONVERSION].length && ![token isKindOfClass:NSExpression.class])
            token = [NSExpression expressionForConstantValue:token];
        [tokens addObject:token];
    }
    return tokens;
}
