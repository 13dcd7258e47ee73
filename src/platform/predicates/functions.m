// The predefined functions of expressions.
#import "expression.h"

typedef id (^Function)(id first, id second);

static bool is_integer(NSNumber *number) { return !number || !strchr("fd", *number.objCType); }

// Two integers give an integer, unless that overflows or divides by zero.
static NSNumber *arithmetic(char sign, NSNumber *left, NSNumber *right) {
    long long a = left.longLongValue, b = right.longLongValue, exact;
    if (is_integer(left) && is_integer(right)) {
        if (sign == '+' && !__builtin_add_overflow(a, b, &exact)) return @(exact);
        if (sign == '-' && !__builtin_sub_overflow(a, b, &exact)) return @(exact);
        if (sign == '*' && !__builtin_mul_overflow(a, b, &exact)) return @(exact);
        if (b != 0 && b != -1 && sign == '/') return @(a / b);
        if (b != 0 && b != -1 && sign == '%') return @(a % b);
    }
    double x = left.doubleValue, y = right.doubleValue;
    switch (sign) {
    case '+': return @(x + y);
    case '-': return @(x - y);
    case '*': return @(x * y);
    case '/': return @(x / y);
    default: return @(fmod(x, y));
    }
}

static id median(id collection) {
    NSArray<NSNumber *> *sorted =
        [[collection objectEnumerator].allObjects sortedArrayUsingSelector:@selector(compare:)];
    if (sorted.count == 0) return nil;
    return @((sorted[(sorted.count - 1) / 2].doubleValue + sorted[sorted.count / 2].doubleValue) / 2);
}

static id standard_deviation(id collection) {
    double mean = [[collection valueForKeyPath:@"@avg.self"] doubleValue], sum = 0;
    for (NSNumber *each in collection) sum += pow(each.doubleValue - mean, 2);
    return @(sqrt(sum / (double)[collection count]));
}

static id element(id collection, id index) {
    if ([collection isKindOfClass:NSDictionary.class]) return [collection objectForKey:index];
    if ([index isEqual:@"FIRST"]) return [collection firstObject];
    if ([index isEqual:@"LAST"]) return [collection lastObject];
    if ([index isEqual:@"SIZE"]) return @([collection count]);
    return [collection objectAtIndex:[index unsignedIntegerValue]];
}

static id cast(id value, NSString *type) {
    if ([type isEqual:@"NSString"]) return [value description];
    BOOL is_date = [value isKindOfClass:NSDate.class];
    double number = is_date ? [value timeIntervalSinceReferenceDate] : [value doubleValue];
    if ([type isEqual:@"NSDate"]) return [NSDate dateWithTimeIntervalSinceReferenceDate:number];
    if (![type isEqual:@"NSNumber"]) [NSException raise:NSInvalidArgumentException format:@"Cannot cast to %@", type];
    return @(number);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the replacement is a block
#define FUNCTION(...) (Function) ^ id(id a, id b) { return __VA_ARGS__; }

// clang-format off
static NSDictionary<NSString *, Function> *make_functions(void) {
    return @{
        @"add:to:" : FUNCTION(arithmetic('+', a, b)),
        @"from:subtract:" : FUNCTION(arithmetic('-', a, b)),
        @"multiply:by:" : FUNCTION(arithmetic('*', a, b)),
        @"divide:by:" : FUNCTION(arithmetic('/', a, b)),
        @"modulus:by:" : FUNCTION(arithmetic('%', a, b)),
        @"raise:toPower:" : FUNCTION(@(pow([a doubleValue], [b doubleValue]))),
        @"abs:" : FUNCTION([a doubleValue] < 0 ? arithmetic('-', @0, a) : a),
        @"sqrt:" : FUNCTION(@(sqrt([a doubleValue]))),
        @"log:" : FUNCTION(@(log10([a doubleValue]))),
        @"ln:" : FUNCTION(@(log([a doubleValue]))),
        @"exp:" : FUNCTION(@(exp([a doubleValue]))),
        @"floor:" : FUNCTION(@(floor([a doubleValue]))),
        @"ceiling:" : FUNCTION(@(ceil([a doubleValue]))),
        @"trunc:" : FUNCTION(@(trunc([a doubleValue]))),
        @"bitwiseAnd:with:" : FUNCTION(@([a longLongValue] & [b longLongValue])),
        @"bitwiseOr:with:" : FUNCTION(@([a longLongValue] | [b longLongValue])),
        @"bitwiseXor:with:" : FUNCTION(@([a longLongValue] ^ [b longLongValue])),
        @"leftshift:by:" : FUNCTION(@([a unsignedLongLongValue] << ([b intValue] & 63))),
        @"rightshift:by:" : FUNCTION(@([a longLongValue] >> ([b intValue] & 63))),
        @"onesComplement:" : FUNCTION(@(~[a longLongValue])),
        @"count:" : FUNCTION(@([a count])),
        @"sum:" : FUNCTION([a valueForKeyPath:@"@sum.self"]),
        @"min:" : FUNCTION([a valueForKeyPath:@"@min.self"]),
        @"max:" : FUNCTION([a valueForKeyPath:@"@max.self"]),
        @"average:" : FUNCTION([a valueForKeyPath:@"@avg.self"]),
        @"median:" : FUNCTION(median(a)),
        @"stddev:" : FUNCTION(standard_deviation(a)),
        @"length:" : FUNCTION(@([a length])),
        @"lowercase:" : FUNCTION([a lowercaseString]),
        @"uppercase:" : FUNCTION([a uppercaseString]),
        @"now" : FUNCTION(NSDate.date),
        @"objectFrom:withIndex:" : FUNCTION(element(a, b)),
        @"castObject:toType:" : FUNCTION(cast(a, b)),
    };
}
// clang-format on

static Function function_named(NSString *name) {
    static NSDictionary *functions;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        functions = [make_functions() retain];
    });
    // The second spelling is GNUstep's.
    return functions[[name isEqual:@"avg:"] ? @"average:" : name];
}

bool hf_is_predefined(NSString *name) { return function_named(name) != nil; }

id hf_call_predefined(NSString *name, NSArray *arguments) {
    NSUInteger arity = [name componentsSeparatedByString:@":"].count - 1;
    // A function of a collection also takes the members one by one, as in max(1, 2).
    if (arity == 1 && arguments.count > 1) arguments = @[ arguments ];
    if (arguments.count != arity)
        [NSException raise:NSInvalidArgumentException
                    format:@"%@ takes %lu arguments, not %lu", name, arity, arguments.count];
    return function_named(name)(hf_nil_for_null(arguments.firstObject), hf_nil_for_null(arguments.lastObject));
}
