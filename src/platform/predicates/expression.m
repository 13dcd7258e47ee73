// Making, evaluating and printing expressions.
#import "expression.h"

@interface NSExpression (GSPrivate)
- (id)_expressionWithSubstitutionVariables:(NSDictionary *)variables;
@end

@implementation NSExpression (HoldfastExpressions)

static NSExpression *node(NSExpressionType type, id value, NSArray *children) {
    return [HfExpression expressionOfType:type value:value children:children];
}

+ (NSExpression *)expressionForConstantValue:(id)value {
    return node(NSConstantValueExpressionType, value, nil);
}

+ (NSExpression *)expressionForEvaluatedObject {
    static NSExpression *only;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        only = [node(NSEvaluatedObjectExpressionType, nil, nil) retain];
    });
    return only;
}

+ (NSExpression *)expressionForVariable:(NSString *)name {
    return node(NSVariableExpressionType, name, nil);
}

+ (NSExpression *)expressionForKeyPath:(NSString *)path {
    if (![path isKindOfClass:NSString.class])
        [NSException raise:NSInvalidArgumentException format:@"A key path must be a string, and %@ is not", path];
    return node(NSKeyPathExpressionType, [[path copy] autorelease], nil);
}

+ (NSExpression *)expressionForFunction:(NSString *)name arguments:(NSArray *)arguments {
    if (!hf_is_predefined(name)) name = [name stringByAppendingString:@":"];
    if (!hf_is_predefined(name)) [NSException raise:NSInvalidArgumentException format:@"There is no function %@", name];
    return node(NSFunctionExpressionType, name, [@[ NSNull.null ] arrayByAddingObjectsFromArray:arguments]);
}

+ (NSExpression *)expressionForFunction:(NSExpression *)target
                           selectorName:(NSString *)name
                              arguments:(NSArray *)arguments {
    return node(NSFunctionExpressionType, name, [@[ target ] arrayByAddingObjectsFromArray:arguments]);
}

+ (NSExpression *)expressionForAggregate:(NSArray *)members {
    return node(NSAggregateExpressionType, nil, members);
}

+ (NSExpression *)expressionForUnionSet:(NSExpression *)left with:(NSExpression *)right {
    return node(NSUnionSetExpressionType, @"UNION", @[ left, right ]);
}

+ (NSExpression *)expressionForIntersectSet:(NSExpression *)left with:(NSExpression *)right {
    return node(NSIntersectSetExpressionType, @"INTERSECT", @[ left, right ]);
}

+ (NSExpression *)expressionForMinusSet:(NSExpression *)left with:(NSExpression *)right {
    return node(NSMinusSetExpressionType, @"MINUS", @[ left, right ]);
}

+ (NSExpression *)expressionForSubquery:(NSExpression *)collection
                  usingIteratorVariable:(NSString *)variable
                              predicate:(NSPredicate *)predicate {
    return node(NSSubqueryExpressionType, variable, @[ collection, predicate ]);
}

+ (NSExpression *)expressionForConditional:(NSPredicate *)predicate
                            trueExpression:(NSExpression *)ifTrue
                           falseExpression:(NSExpression *)ifFalse {
    return node(NSConditionalExpressionType, nil, @[ predicate, ifTrue, ifFalse ]);
}

+ (NSExpression *)expressionForBlock:(id (^)(id, NSArray *, NSMutableDictionary *))block
                           arguments:(NSArray *)arguments {
    return node(NSBlockExpressionType, [[block copy] autorelease], arguments);
}

@end

@implementation HfExpression {
    id _value;
    NSArray *_children;
}

+ (instancetype)expressionOfType:(NSExpressionType)type value:(id)value children:(NSArray *)children {
    HfExpression *expression = [[[self alloc] initWithExpressionType:type] autorelease];
    expression->_value = [value retain];
    expression->_children = [children ?: @[] copy];
    return expression;
}

- (void)dealloc {
    [_value release];
    [_children release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (BOOL)isEqual:(HfExpression *)other {
    if (![other isKindOfClass:HfExpression.class] || other.expressionType != self.expressionType) return NO;
    return (_value == other->_value || [_value isEqual:other->_value]) && [_children isEqual:other->_children];
}

- (NSUInteger)hash {
    return [_value hash] ^ self.expressionType;
}

- (Class)classForCoder {
    return HfExpression.class;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeInteger:(NSInteger)self.expressionType forKey:@"type"];
    [coder encodeObject:_value forKey:@"value"];
    [coder encodeObject:_children forKey:@"children"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    if (!(self = [self initWithExpressionType:(NSExpressionType)[coder decodeIntegerForKey:@"type"]])) return nil;
    _value = [[coder decodeObjectForKey:@"value"] retain];
    _children = [[coder decodeObjectForKey:@"children"] copy];
    return self;
}

#pragma mark Parts

- (id)constantValue {
    return _value;
}

- (NSString *)keyPath {
    return _value;
}

- (NSString *)variable {
    return _value;
}

- (NSString *)function {
    return _value;
}

- (NSExpression *)operand {
    return hf_nil_for_null(_children.firstObject);
}

- (NSArray *)arguments {
    if (self.expressionType != NSFunctionExpressionType) return _children;
    return [_children subarrayWithRange:NSMakeRange(1, _children.count - 1)];
}

- (id)collection {
    return self.expressionType == NSAggregateExpressionType ? _children : _children.firstObject;
}

- (NSExpression *)leftExpression {
    return _children.firstObject;
}

- (NSExpression *)rightExpression {
    return _children.lastObject;
}

#pragma mark Evaluation

- (id)_expressionWithSubstitutionVariables:(NSDictionary *)variables {
    id bound = self.expressionType == NSVariableExpressionType ? variables[_value] : nil;
    if (bound)
        return [bound isKindOfClass:NSExpression.class] ? bound : [NSExpression expressionForConstantValue:bound];
    NSMutableArray *children = [NSMutableArray array];
    for (id child in _children) {
        if ([child isKindOfClass:NSPredicate.class]) {
            NSMutableDictionary *visible = [NSMutableDictionary dictionaryWithDictionary:variables];
            if (self.expressionType == NSSubqueryExpressionType) visible[_value] = nil;
            [children addObject:[child predicateWithSubstitutionVariables:visible]];
        } else {
            [children addObject:[hf_nil_for_null(child) _expressionWithSubstitutionVariables:variables] ?: child];
        }
    }
    return [HfExpression expressionOfType:self.expressionType value:_value children:children];
}

static NSArray *values_of(NSArray<NSExpression *> *expressions, id object, NSMutableDictionary *context) {
    NSMutableArray *values = [NSMutableArray array];
    for (NSExpression *each in expressions)
        [values addObject:[each expressionValueWithObject:object context:context] ?: NSNull.null];
    return values;
}

static id send_message(id target, NSString *name, NSArray *arguments) {
    if (!target) return nil;
    SEL selector = NSSelectorFromString(name);
    NSMethodSignature *signature = [target methodSignatureForSelector:selector];
    BOOL fits = signature.numberOfArguments == arguments.count + 2 && *signature.methodReturnType == '@';
    for (NSUInteger i = 0; fits && i < arguments.count; i++) fits = *[signature getArgumentTypeAtIndex:i + 2] == '@';
    if (!fits)
        [NSException raise:NSInvalidArgumentException
                    format:@"%@ has no method %@ that takes %lu objects and returns one", [target class], name,
                           arguments.count];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = selector;
    for (NSUInteger i = 0; i < arguments.count; i++)
        [invocation setArgument:&(id){hf_nil_for_null(arguments[i])} atIndex:(NSInteger)i + 2];
    [invocation invokeWithTarget:target];
    id result;
    [invocation getReturnValue:(void *)&result];
    return result;
}

static NSSet *combine_sets(NSExpressionType type, NSArray *collections) {
    NSMutableSet *left = [NSMutableSet set], *right = [NSMutableSet set];
    for (id member in hf_nil_for_null(collections[0])) [left addObject:member];
    for (id member in hf_nil_for_null(collections[1])) [right addObject:member];
    if (type == NSUnionSetExpressionType) [left unionSet:right];
    if (type == NSIntersectSetExpressionType) [left intersectSet:right];
    if (type == NSMinusSetExpressionType) [left minusSet:right];
    return left;
}

- (id)subqueryWithObject:(id)object context:(NSMutableDictionary *)context {
    id collection = [_children[0] expressionValueWithObject:object context:context];
    id found = [collection isKindOfClass:NSSet.class] ? (id)[NSMutableSet set] : (id)[NSMutableArray array];
    NSMutableDictionary *variables = [NSMutableDictionary dictionaryWithDictionary:context];
    for (id member in [collection objectEnumerator]) {
        variables[_value] = member;
        if ([_children[1] evaluateWithObject:object substitutionVariables:variables]) [found addObject:member];
    }
    return found;
}

- (id)expressionValueWithObject:(id)object context:(NSMutableDictionary *)context {
    id subject = object;
    switch (self.expressionType) {
    case NSConstantValueExpressionType: return _value;
    case NSEvaluatedObjectExpressionType: return object;
    case NSVariableExpressionType:
        if (!context[_value])
            [NSException raise:NSInvalidArgumentException format:@"The variable %@ has no value", self];
        return context[_value];
    case NSKeyPathExpressionType:
        if (self.operand) subject = [self.operand expressionValueWithObject:object context:context];
        return [subject valueForKeyPath:_value];
    case NSFunctionExpressionType:
        if (!self.operand) return hf_call_predefined(_value, values_of(self.arguments, object, context));
        subject = [self.operand expressionValueWithObject:object context:context];
        return send_message(subject, _value, values_of(self.arguments, object, context));
    case NSAggregateExpressionType: return values_of(_children, object, context);
    case NSSubqueryExpressionType: return [self subqueryWithObject:object context:context];
    case NSConditionalExpressionType:
        subject = _children[[_children[0] evaluateWithObject:object substitutionVariables:context] ? 1 : 2];
        return [subject expressionValueWithObject:object context:context];
    case NSBlockExpressionType:
        return ((id(^)(id, NSArray *, id))_value)(object, values_of(_children, object, context), context);
    default: return combine_sets(self.expressionType, values_of(_children, object, context));
    }
}

#pragma mark Text

static NSString *literal(id value) {
    if (!hf_nil_for_null(value)) return @"nil";
    if ([value isKindOfClass:NSString.class]) {
        value = [value stringByReplacingOccurrencesOfString:@"\\" withString:@"\\\\"];
        return [NSString stringWithFormat:@"\"%@\"", [value stringByReplacingOccurrencesOfString:@"\""
                                                                                      withString:@"\\\""]];
    }
    if ([value isKindOfClass:NSDate.class])
        return [NSString stringWithFormat:@"CAST(%f, \"NSDate\")", [value timeIntervalSinceReferenceDate]];
    if (![value isKindOfClass:NSArray.class] && ![value isKindOfClass:NSSet.class]) return [value description];
    NSMutableArray *members = [NSMutableArray array];
    for (id member in value) [members addObject:literal(member)];
    return [NSString stringWithFormat:@"{%@}", [members componentsJoinedByString:@", "]];
}

// Nil unless the expression is arithmetic that has a sign of its own.
static NSString *infix_of(HfExpression *expression) {
    if (expression.expressionType != NSFunctionExpressionType || expression.operand) return nil;
    NSDictionary *signs = @{
        @"add:to:" : @"+",
        @"from:subtract:" : @"-",
        @"multiply:by:" : @"*",
        @"divide:by:" : @"/",
        @"raise:toPower:" : @"**"
    };
    return signs[expression.function];
}

static NSString *grouped(HfExpression *expression) {
    return [NSString stringWithFormat:infix_of(expression) ? @"(%@)" : @"%@", expression];
}

- (NSString *)functionText {
    NSArray *arguments = self.arguments;
    NSString *list = [arguments componentsJoinedByString:@", "];
    if (self.operand)
        return [NSString
            stringWithFormat:@"FUNCTION(%@, \"%@\"%s%@)", self.operand, _value, list.length ? ", " : "", list];
    if (arguments.count == 2 && infix_of(self))
        return [NSString stringWithFormat:@"%@ %@ %@", grouped(arguments[0]), infix_of(self), grouped(arguments[1])];
    if (arguments.count == 2 && [_value isEqual:@"objectFrom:withIndex:"])
        return [NSString stringWithFormat:@"%@[%@]", grouped(arguments[0]), arguments[1]];
    return [NSString stringWithFormat:@"%@(%@)", _value, list];
}

- (NSString *)description {
    NSString *list = self.expressionType == NSFunctionExpressionType ? nil : [_children componentsJoinedByString:@", "];
    switch (self.expressionType) {
    case NSConstantValueExpressionType: return literal(_value);
    case NSEvaluatedObjectExpressionType: return @"SELF";
    case NSVariableExpressionType: return [@"$" stringByAppendingString:_value];
    case NSKeyPathExpressionType:
        return self.operand ? [NSString stringWithFormat:@"%@.%@", grouped(_children[0]), _value] : _value;
    case NSFunctionExpressionType: return self.functionText;
    case NSAggregateExpressionType: return [NSString stringWithFormat:@"{%@}", list];
    case NSSubqueryExpressionType:
        return [NSString stringWithFormat:@"SUBQUERY(%@, $%@, %@)", _children[0], _value, _children[1]];
    case NSConditionalExpressionType: return [NSString stringWithFormat:@"TERNARY(%@)", list];
    case NSBlockExpressionType: return [NSString stringWithFormat:@"BLOCK(%p, %@)", (void *)_value, list];
    default: return [NSString stringWithFormat:@"%@ %@ %@", _children[0], _value, _children[1]];
    }
}

@end
