// Parses the format of a predicate or an expression, by recursive descent.
#import "expression.h"
#import "tokens.h"

typedef struct {
    NSString *format;
    NSArray *tokens;
    NSUInteger position;
} Parser;

static NSPredicate *parse_predicate(Parser *parser);
static NSExpression *parse_expression(Parser *parser);

static id token_at(const Parser *parser, NSUInteger position) {
    return position < parser->tokens.count ? parser->tokens[position] : nil;
}

// Returns a word or sign in upper case, or the empty string for any other token.
static NSString *word_at(const Parser *parser, NSUInteger position) {
    id token = token_at(parser, position);
    return [token isKindOfClass:NSString.class] ? [token uppercaseString] : @"";
}

static _Noreturn void fail(const Parser *parser, NSString *expected) {
    [NSException raise:NSInvalidArgumentException
                format:@"Unable to parse the format string \"%@\": expected %@, and found %@", parser->format, expected,
                       token_at(parser, parser->position) ?: @"the end"];
    __builtin_unreachable();
}

static bool take(Parser *parser, NSString *word) {
    if (![word_at(parser, parser->position) isEqual:word]) return false;
    parser->position++;
    return true;
}

static void require(Parser *parser, NSString *word) {
    if (!take(parser, word)) fail(parser, word);
}

#pragma mark Expressions

static NSExpression *constant(id value) { return [NSExpression expressionForConstantValue:value]; }

static NSExpression *call(NSString *name, NSArray *arguments) {
    return [NSExpression expressionForFunction:name arguments:arguments];
}

static NSArray<NSExpression *> *parse_list(Parser *parser, NSString *end) {
    NSMutableArray *items = [NSMutableArray array];
    while (!take(parser, end)) {
        if (items.count) require(parser, @",");
        [items addObject:parse_expression(parser)];
    }
    return items;
}

// A # lets a key have the name of a keyword.
static NSString *parse_key(Parser *parser) {
    id token = token_at(parser, parser->position);
    if ([token isKindOfClass:NSExpression.class] && [token expressionType] == NSKeyPathExpressionType) {
        parser->position++;
        return [token keyPath];
    }
    NSString *word = word_at(parser, parser->position);
    NSCharacterSet *letters = NSCharacterSet.alphanumericCharacterSet;
    if (![word hasPrefix:@"_"] && ![word rangeOfCharacterFromSet:letters].length) fail(parser, @"a value or a key");
    parser->position++;
    return [token hasPrefix:@"#"] ? [token substringFromIndex:1] : token;
}

static NSExpression *parse_subquery(Parser *parser) {
    NSExpression *collection = parse_expression(parser);
    require(parser, @",");
    if (![word_at(parser, parser->position) hasPrefix:@"$"]) fail(parser, @"a variable");
    NSString *variable = parse_expression(parser).variable;
    require(parser, @",");
    NSPredicate *predicate = parse_predicate(parser);
    require(parser, @")");
    return [NSExpression expressionForSubquery:collection usingIteratorVariable:variable predicate:predicate];
}

// The name and the parenthesis have been read.
static NSExpression *parse_call(Parser *parser, NSString *name) {
    NSString *keyword = name.uppercaseString;
    if ([keyword isEqual:@"SUBQUERY"]) return parse_subquery(parser);
    if ([keyword isEqual:@"CAST"]) return call(@"castObject:toType:", parse_list(parser, @")"));
    if ([keyword isEqual:@"TERNARY"]) {
        NSPredicate *condition = parse_predicate(parser);
        require(parser, @",");
        NSArray *choices = parse_list(parser, @")");
        if (choices.count != 2) fail(parser, @"two choices");
        return [NSExpression expressionForConditional:condition trueExpression:choices[0] falseExpression:choices[1]];
    }
    NSArray<NSExpression *> *arguments = parse_list(parser, @")");
    if (![keyword isEqual:@"FUNCTION"]) return call(name, arguments);
    if (arguments.count < 2 || ![arguments[1].constantValue isKindOfClass:NSString.class])
        fail(parser, @"a target and a selector");
    return [NSExpression expressionForFunction:arguments[0]
                                  selectorName:arguments[1].constantValue
                                     arguments:[arguments subarrayWithRange:NSMakeRange(2, arguments.count - 2)]];
}

static NSExpression *parse_primary(Parser *parser) {
    if ([token_at(parser, parser->position) isKindOfClass:NSExpression.class])
        return parser->tokens[parser->position++];
    if (take(parser, @"{")) return [NSExpression expressionForAggregate:parse_list(parser, @"}")];
    if (take(parser, @"SELF")) return [NSExpression expressionForEvaluatedObject];
    if (take(parser, @"NIL") || take(parser, @"NULL")) return constant(nil);
    if (take(parser, @"TRUE") || take(parser, @"YES")) return constant(@YES);
    if (take(parser, @"FALSE") || take(parser, @"NO")) return constant(@NO);
    if (take(parser, @"(")) {
        NSExpression *inner = parse_expression(parser);
        require(parser, @")");
        return inner;
    }
    NSString *name = parse_key(parser);
    if ([name hasPrefix:@"$"]) return [NSExpression expressionForVariable:[name substringFromIndex:1]];
    return take(parser, @"(") ? parse_call(parser, name) : [NSExpression expressionForKeyPath:name];
}

static NSExpression *with_key(NSExpression *subject, NSString *key) {
    if (subject.expressionType == NSEvaluatedObjectExpressionType) return [NSExpression expressionForKeyPath:key];
    if (subject.expressionType != NSKeyPathExpressionType)
        return [HfExpression expressionOfType:NSKeyPathExpressionType value:key children:@[ subject ]];
    NSString *path = [subject.keyPath stringByAppendingFormat:@".%@", key];
    return [HfExpression expressionOfType:NSKeyPathExpressionType value:path children:subject.arguments];
}

static NSExpression *parse_operand(Parser *parser) {
    if (take(parser, @"-")) return call(@"from:subtract:", @[ constant(@0), parse_operand(parser) ]);
    NSExpression *result = parse_primary(parser);
    while (true) {
        if (take(parser, @".")) {
            result = with_key(result, parse_key(parser));
        } else if (take(parser, @"[")) {
            NSString *word = word_at(parser, parser->position);
            bool is_named = take(parser, @"FIRST") || take(parser, @"LAST") || take(parser, @"SIZE");
            result = call(@"objectFrom:withIndex:", @[ result, is_named ? constant(word) : parse_expression(parser) ]);
            require(parser, @"]");
        } else {
            return result;
        }
    }
}

// A sign before a number is part of the constant.
static NSExpression *parse_signed(Parser *parser) {
    NSExpression *next = token_at(parser, parser->position + 1);
    bool is_number = [next isKindOfClass:NSExpression.class] && [next.constantValue isKindOfClass:NSNumber.class];
    if (!is_number || !take(parser, @"-")) return parse_operand(parser);
    parser->position++;
    return constant(hf_call_predefined(@"from:subtract:", @[ @0, next.constantValue ]));
}

static const struct {
    NSString *sign, *function;
    int precedence;
} binary_operators[] = {
    {@"|", @"bitwiseOr:with:", 1}, {@"^", @"bitwiseXor:with:", 2}, {@"&", @"bitwiseAnd:with:", 3},
    {@"<<", @"leftshift:by:", 4},  {@">>", @"rightshift:by:", 4},  {@"+", @"add:to:", 5},
    {@"-", @"from:subtract:", 5},  {@"*", @"multiply:by:", 6},     {@"/", @"divide:by:", 6},
    {@"**", @"raise:toPower:", 7},
};

static NSExpression *parse_binary(Parser *parser, int least_precedence) {
    NSExpression *left = parse_signed(parser);
    size_t i = 0;
    while (i < sizeof binary_operators / sizeof *binary_operators) {
        if (binary_operators[i].precedence < least_precedence || !take(parser, binary_operators[i].sign)) {
            i++;
            continue;
        }
        NSExpression *right = parse_binary(parser, binary_operators[i].precedence + 1);
        left = call(binary_operators[i].function, @[ left, right ]);
        i = 0;
    }
    return left;
}

static NSExpression *parse_expression(Parser *parser) {
    NSExpression *left = parse_binary(parser, 0);
    while (true) {
        if (take(parser, @"UNION"))
            left = [NSExpression expressionForUnionSet:left with:parse_binary(parser, 0)];
        else if (take(parser, @"INTERSECT"))
            left = [NSExpression expressionForIntersectSet:left with:parse_binary(parser, 0)];
        else if (take(parser, @"MINUS"))
            left = [NSExpression expressionForMinusSet:left with:parse_binary(parser, 0)];
        else
            return left;
    }
}

#pragma mark Predicates

static NSUInteger parse_options(Parser *parser) {
    if (!take(parser, @"[")) return 0;
    NSString *letters = parse_key(parser).lowercaseString;
    require(parser, @"]");
    NSUInteger options = [letters containsString:@"c"] ? NSCaseInsensitivePredicateOption : 0;
    return options | ([letters containsString:@"d"] ? NSDiacriticInsensitivePredicateOption : 0);
}

static NSPredicate *parse_comparison(Parser *parser, NSComparisonPredicateModifier modifier) {
    NSExpression *left = parse_expression(parser);
    NSString *word = word_at(parser, parser->position);
    if ([word hasSuffix:@":"]) {
        SEL selector = NSSelectorFromString(parse_key(parser));
        return [NSComparisonPredicate predicateWithLeftExpression:left
                                                  rightExpression:parse_expression(parser)
                                                   customSelector:selector];
    }
    NSDictionary *synonyms = @{@"=" : @"==", @"<>" : @"!=", @"=<" : @"<=", @"=>" : @">="};
    NSNumber *type = hf_comparison_operators()[synonyms[word] ?: word];
    if (!type) fail(parser, @"a comparison");
    parser->position++;
    NSUInteger options = parse_options(parser);
    return [NSComparisonPredicate predicateWithLeftExpression:left
                                              rightExpression:parse_expression(parser)
                                                     modifier:modifier
                                                         type:type.unsignedIntValue
                                                      options:options];
}

// What follows the closing parenthesis tells a predicate from the start of an expression.
static bool opens_predicate(const Parser *parser) {
    if (![word_at(parser, parser->position) isEqual:@"("]) return false;
    NSUInteger position = parser->position + 1;
    for (int depth = 1; depth > 0 && position < parser->tokens.count; position++)
        depth += [parser->tokens[position] isEqual:@"("] - [parser->tokens[position] isEqual:@")"];
    if (position == parser->tokens.count) return true;
    return [@[ @")", @",", @"AND", @"&&", @"OR", @"||" ] containsObject:word_at(parser, position)];
}

static NSPredicate *parse_simple_predicate(Parser *parser) {
    if (take(parser, @"NOT") || take(parser, @"!"))
        return [NSCompoundPredicate notPredicateWithSubpredicate:parse_simple_predicate(parser)];
    if (take(parser, @"TRUEPREDICATE")) return [NSPredicate predicateWithValue:YES];
    if (take(parser, @"FALSEPREDICATE")) return [NSPredicate predicateWithValue:NO];
    if (take(parser, @"ALL")) return parse_comparison(parser, NSAllPredicateModifier);
    if (take(parser, @"ANY") || take(parser, @"SOME")) return parse_comparison(parser, NSAnyPredicateModifier);
    if (take(parser, @"NONE"))
        return [NSCompoundPredicate notPredicateWithSubpredicate:parse_comparison(parser, NSAnyPredicateModifier)];
    if (!opens_predicate(parser)) return parse_comparison(parser, NSDirectPredicateModifier);
    require(parser, @"(");
    NSPredicate *inner = parse_predicate(parser);
    require(parser, @")");
    return inner;
}

static NSPredicate *parse_conjunction(Parser *parser) {
    NSMutableArray *parts = [NSMutableArray arrayWithObject:parse_simple_predicate(parser)];
    while (take(parser, @"AND") || take(parser, @"&&")) [parts addObject:parse_simple_predicate(parser)];
    return parts.count == 1 ? parts[0] : [NSCompoundPredicate andPredicateWithSubpredicates:parts];
}

static NSPredicate *parse_predicate(Parser *parser) {
    NSMutableArray *parts = [NSMutableArray arrayWithObject:parse_conjunction(parser)];
    while (take(parser, @"OR") || take(parser, @"||")) [parts addObject:parse_conjunction(parser)];
    return parts.count == 1 ? parts[0] : [NSCompoundPredicate orPredicateWithSubpredicates:parts];
}

#pragma mark Formats

static id parse(Class kind, NSString *format, id(NS_NOESCAPE ^ argument)(NSString *conversion)) {
    Parser parser = {format, hf_format_tokens(format, argument), 0};
    id result = kind == NSPredicate.class ? (id)parse_predicate(&parser) : (id)parse_expression(&parser);
    if (parser.position < parser.tokens.count) fail(&parser, @"the end");
    return result;
}

static id parse_with_array(Class kind, NSString *format, NSArray *arguments) {
    NSEnumerator *rest = arguments.objectEnumerator;
    return parse(kind, format, ^(NSString *conversion) {
        id next = rest.nextObject;
        if (!next) [NSException raise:NSInvalidArgumentException format:@"Too few arguments for \"%@\"", format];
        return next;
    });
}

static id parse_with_list(Class kind, NSString *format, va_list arguments) {
    va_list copy, *rest = &copy;
    va_copy(copy, arguments);
    id result = parse(kind, format, ^(NSString *conversion) {
        return hf_take_argument(conversion, rest);
    });
    va_end(copy);
    return result;
}

@implementation NSPredicate (HoldfastFormats)

+ (NSPredicate *)predicateWithFormat:(NSString *)format argumentArray:(NSArray *)arguments {
    return parse_with_array(NSPredicate.class, format, arguments);
}

+ (NSPredicate *)predicateWithFormat:(NSString *)format arguments:(va_list)arguments {
    return parse_with_list(NSPredicate.class, format, arguments);
}

@end

@implementation NSExpression (HoldfastFormats)

+ (NSExpression *)expressionWithFormat:(NSString *)format argumentArray:(NSArray *)arguments {
    return parse_with_array(NSExpression.class, format, arguments);
}

+ (NSExpression *)expressionWithFormat:(NSString *)format arguments:(va_list)arguments {
    return parse_with_list(NSExpression.class, format, arguments);
}

@end
