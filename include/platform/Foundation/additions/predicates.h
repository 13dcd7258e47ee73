// The kinds of expression that GNUstep Base lacks.
#pragma once

@interface NSExpression (HoldfastExpressions)
+ (NSExpression *)expressionForFunction:(NSExpression *)target
                           selectorName:(NSString *)name
                              arguments:(NSArray *)arguments;
+ (NSExpression *)expressionForSubquery:(NSExpression *)collection
                  usingIteratorVariable:(NSString *)variable
                              predicate:(NSPredicate *)predicate;
+ (NSExpression *)expressionForConditional:(NSPredicate *)predicate
                            trueExpression:(NSExpression *)ifTrue
                           falseExpression:(NSExpression *)ifFalse;
+ (NSExpression *)expressionForBlock:(id (^)(id object, NSArray *values, NSMutableDictionary *context))block
                           arguments:(NSArray<NSExpression *> *)arguments;
@end
