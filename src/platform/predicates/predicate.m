// Evaluating, printing, comparing and archiving predicates.
#import "expression.h"

#import <objc/message.h>

NSDictionary<NSString *, NSNumber *> *hf_comparison_operators(void) {
    return @{
        @"==" : @(NSEqualToPredicateOperatorType),
        @"!=" : @(NSNotEqualToPredicateOperatorType),
        @"<" : @(NSLessThanPredicateOperatorType),
        @"<=" : @(NSLessThanOrEqualToPredicateOperatorType),
        @">" : @(NSGreaterThanPredicateOperatorType),
        @">=" : @(NSGreaterThanOrEqualToPredicateOperatorType),
        @"MATCHES" : @(NSMatchesPredicateOperatorType),
        @"LIKE" : @(NSLikePredicateOperatorType),
        @"BEGINSWITH" : @(NSBeginsWithPredicateOperatorType),
        @"ENDSWITH" : @(NSEndsWithPredicateOperatorType),
        @"IN" : @(NSInPredicateOperatorType),
        @"CONTAINS" : @(NSContainsPredicateOperatorType),
        @"BETWEEN" : @(NSBetweenPredicateOperatorType),
    };
}

// Of the predicates that have no parts, the two constants can be archived.
@implementation NSPredicate (HoldfastPredicates)

- (BOOL)isEqual:(NSPredicate *)other {
    return [other isKindOfClass:self.class] && [other.predicateFormat isEqual:self.predicateFormat];
}

- (NSUInteger)hash {
    return self.predicateFormat.hash;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (void)encodeWithCoder:(NSCoder *)coder {
    if (![self.predicateFormat hasSuffix:@"PREDICATE"])
        [NSException raise:NSInvalidArgumentException format:@"Cannot archive the predicate %@", self];
    [coder encodeBool:[self evaluateWithObject:nil] forKey:@"value"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    [self release];
    return [[NSPredicate predicateWithValue:[coder decodeBoolForKey:@"value"]] retain];
}

@end

@implementation NSCompoundPredicate (HoldfastPredicates)

+ (NSPredicate *)andPredicateWithSubpredicates:(NSArray *)parts {
    return [[[self alloc] initWithType:NSAndPredicateType subpredicates:parts] autorelease];
}

+ (NSPredicate *)orPredicateWithSubpredicates:(NSArray *)parts {
    return [[[self alloc] initWithType:NSOrPredicateType subpredicates:parts] autorelease];
}

+ (NSPredicate *)notPredicateWithSubpredicate:(NSPredicate *)part {
    return [[[self alloc] initWithType:NSNotPredicateType subpredicates:@[ part ]] autorelease];
}

- (BOOL)evaluateWithObject:(id)object {
    if (self.compoundPredicateType == NSNotPredicateType) return ![self.subpredicates[0] evaluateWithObject:object];
    bool decisive = self.compoundPredicateType == NSOrPredicateType;
    for (NSPredicate *part in self.subpredicates)
        if ((bool)[part evaluateWithObject:object] == decisive) return decisive;
    return !decisive;
}

- (NSString *)predicateFormat {
    NSMutableArray *parts = [NSMutableArray array];
    for (NSPredicate *part in self.subpredicates)
        [parts addObject:[NSString
                             stringWithFormat:[part isKindOfClass:NSCompoundPredicate.class] ? @"(%@)" : @"%@", part]];
    switch (self.compoundPredicateType) {
    case NSAndPredicateType: return parts.count ? [parts componentsJoinedByString:@" AND "] : @"TRUEPREDICATE";
    case NSOrPredicateType: return parts.count ? [parts componentsJoinedByString:@" OR "] : @"FALSEPREDICATE";
    default: return [@"NOT " stringByAppendingString:parts[0]];
    }
}

- (BOOL)isEqual:(NSCompoundPredicate *)other {
    if (![other isKindOfClass:NSCompoundPredicate.class]) return NO;
    return other.compoundPredicateType == self.compoundPredicateType &&
           [other.subpredicates isEqual:self.subpredicates];
}

- (NSUInteger)hash {
    return [self.subpredicates.firstObject hash] + self.compoundPredicateType;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeInteger:(NSInteger)self.compoundPredicateType forKey:@"type"];
    [coder encodeObject:self.subpredicates forKey:@"parts"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    return [self initWithType:(NSCompoundPredicateType)[coder decodeIntegerForKey:@"type"]
                subpredicates:[coder decodeObjectForKey:@"parts"]];
}

@end

static NSString *pattern_for_wildcards(NSString *text) {
    NSMutableString *pattern = [NSMutableString string];
    for (NSUInteger i = 0; i < text.length; i++) {
        unichar unit = [text characterAtIndex:i];
        if (unit == '*' || unit == '?') {
            [pattern appendString:unit == '*' ? @".*" : @"."];
            continue;
        }
        if (unit == '\\' && i + 1 < text.length) unit = [text characterAtIndex:++i];
        [pattern appendFormat:@"\\u%04x", unit];
    }
    return pattern;
}

static BOOL matches(NSString *text, NSString *pattern, NSUInteger options) {
    NSRegularExpressionOptions flags = NSRegularExpressionDotMatchesLineSeparators;
    if (options & NSCaseInsensitivePredicateOption) flags |= NSRegularExpressionCaseInsensitive;
    NSString *whole = [NSString stringWithFormat:@"\\A(?:%@)\\z", pattern];
    NSRegularExpression *expression = [NSRegularExpression regularExpressionWithPattern:whole options:flags error:NULL];
    if (!expression) [NSException raise:NSInternalInconsistencyException format:@"The pattern %@ is invalid", pattern];
    return [expression firstMatchInString:text options:0 range:NSMakeRange(0, text.length)] != nil;
}

// Returns a string without what the options ignore, nil for NSNull, and any other value as it is.
static id folded(id value, NSUInteger options) {
    if (!options || ![value isKindOfClass:NSString.class]) return hf_nil_for_null(value);
    NSStringCompareOptions ignored = 0;
    if (options & NSCaseInsensitivePredicateOption) ignored |= NSCaseInsensitiveSearch;
    if (options & NSDiacriticInsensitivePredicateOption) ignored |= NSDiacriticInsensitiveSearch;
    return [value stringByFoldingWithOptions:ignored locale:nil];
}

static BOOL are_equal(id left, id right) { return left == right || [left isEqual:right]; }

static BOOL contains(id whole, id part, NSUInteger options) {
    if ([whole isKindOfClass:NSString.class])
        return part && [whole rangeOfString:part options:NSLiteralSearch].length > 0;
    if (whole && ![whole respondsToSelector:@selector(objectEnumerator)])
        [NSException raise:NSInvalidArgumentException
                    format:@"Cannot look for %@ in %@: it is no collection", part, whole];
    if (part && !options && [whole isKindOfClass:NSSet.class]) return [whole containsObject:part];
    for (id member in [whole objectEnumerator])
        if (are_equal(folded(member, options), part)) return YES;
    return NO;
}

static BOOL holds(NSPredicateOperatorType type, id given_left, id given_right, NSUInteger options) {
    id left = folded(given_left, options), right = folded(given_right, options);
    if (type == NSEqualToPredicateOperatorType) return are_equal(left, right);
    if (type == NSNotEqualToPredicateOperatorType) return !are_equal(left, right);
    if (type == NSInPredicateOperatorType) return contains(right, left, options);
    if (type == NSContainsPredicateOperatorType) return contains(left, right, options);
    if (!left || !right)
        return left == right && (type == NSLessThanOrEqualToPredicateOperatorType ||
                                 type == NSGreaterThanOrEqualToPredicateOperatorType);
    switch (type) {
    case NSLessThanPredicateOperatorType: return [(NSNumber *)left compare:right] < 0;
    case NSLessThanOrEqualToPredicateOperatorType: return [(NSNumber *)left compare:right] <= 0;
    case NSGreaterThanPredicateOperatorType: return [(NSNumber *)left compare:right] > 0;
    case NSGreaterThanOrEqualToPredicateOperatorType: return [(NSNumber *)left compare:right] >= 0;
    case NSBeginsWithPredicateOperatorType: return [left hasPrefix:right];
    case NSEndsWithPredicateOperatorType: return [left hasSuffix:right];
    case NSLikePredicateOperatorType: return matches(left, pattern_for_wildcards(right), options);
    // Folding the case would turn \S into \s.
    case NSMatchesPredicateOperatorType:
        return matches(left, folded(given_right, options & NSDiacriticInsensitivePredicateOption), options);
    default:
        if (![right isKindOfClass:NSArray.class] || [right count] != 2)
            [NSException raise:NSInvalidArgumentException
                        format:@"BETWEEN needs an array of two bounds, not %@", right];
        return holds(NSGreaterThanOrEqualToPredicateOperatorType, left, right[0], options) &&
               holds(NSLessThanOrEqualToPredicateOperatorType, left, right[1], options);
    }
}

@implementation NSComparisonPredicate (HoldfastPredicates)

static BOOL holds_for(NSComparisonPredicate *predicate, id left, id right) {
    if (predicate.customSelector) return ((BOOL(*)(id, SEL, id))objc_msgSend)(left, predicate.customSelector, right);
    return holds(predicate.predicateOperatorType, left, right, predicate.options);
}

- (BOOL)evaluateWithObject:(id)object {
    id left = [self.leftExpression expressionValueWithObject:object context:nil];
    id right = [self.rightExpression expressionValueWithObject:object context:nil];
    if (self.comparisonPredicateModifier == NSDirectPredicateModifier) return holds_for(self, left, right);
    if (left && ![left respondsToSelector:@selector(objectEnumerator)])
        [NSException raise:NSInvalidArgumentException format:@"The left side of %@ must be a collection", self];
    bool decisive = self.comparisonPredicateModifier == NSAnyPredicateModifier;
    for (id member in [left objectEnumerator])
        if ((bool)holds_for(self, member, right) == decisive) return decisive;
    return !decisive;
}

- (NSString *)predicateFormat {
    NSString *modifier = @[ @"", @"ALL ", @"ANY " ][self.comparisonPredicateModifier];
    NSString *options = @[ @"", @"[c]", @"[d]", @"[cd]" ][self.options & 3];
    NSString *name = self.customSelector
                         ? NSStringFromSelector(self.customSelector)
                         : [hf_comparison_operators() allKeysForObject:@(self.predicateOperatorType)][0];
    return
        [NSString stringWithFormat:@"%@%@ %@%@ %@", modifier, self.leftExpression, name, options, self.rightExpression];
}

- (NSArray *)hf_parts {
    NSString *selector = self.customSelector ? NSStringFromSelector(self.customSelector) : @"";
    return @[
        self.leftExpression, self.rightExpression, selector, @(self.comparisonPredicateModifier),
        @(self.predicateOperatorType), @(self.options)
    ];
}

- (BOOL)isEqual:(NSComparisonPredicate *)other {
    return [other isKindOfClass:NSComparisonPredicate.class] && [other.hf_parts isEqual:self.hf_parts];
}

- (NSUInteger)hash {
    return self.leftExpression.hash ^ self.rightExpression.hash;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:self.hf_parts forKey:@"parts"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    NSArray *parts = [coder decodeObjectForKey:@"parts"];
    if ([parts[2] length])
        return (id)[self initWithLeftExpression:parts[0]
                                rightExpression:parts[1]
                                 customSelector:NSSelectorFromString(parts[2])];
    return [self initWithLeftExpression:parts[0]
                        rightExpression:parts[1]
                               modifier:[parts[3] unsignedIntValue]
                                   type:[parts[4] unsignedIntValue]
                                options:[parts[5] unsignedIntValue]];
}

@end
