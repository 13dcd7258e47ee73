// Expressions and the language of predicates.
//
// Base's parser and its expressions depart from Apple's grammar at most points, down to the precedence of AND, so the
// categories in this folder replace them. Base's public classes remain.
#import <Foundation/Foundation.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

// A node of any type. `value` is its constant, name or block, and `children` its operands, of which the first of a
// conditional and the last of a subquery are predicates. The first of a function is its target, or NSNull.
@interface HfExpression : NSExpression
+ (instancetype)expressionOfType:(NSExpressionType)type value:(id)value children:(NSArray *)children;
@end

// Applies one of NSExpression's predefined functions, such as `sum:`. Nil arguments are NSNull.
id hf_call_predefined(NSString *name, NSArray *arguments);
bool hf_is_predefined(NSString *name);

// The operators of comparisons, by their spellings in upper case.
NSDictionary<NSString *, NSNumber *> *hf_comparison_operators(void);

static inline id hf_nil_for_null(id value) { return value == NSNull.null ? nil : value; }
