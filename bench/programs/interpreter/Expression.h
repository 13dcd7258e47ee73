#import "Scope.h"

@interface Expression : NSObject
- (unsigned)evaluateIn:(Scope *)scope;
@end

@interface Variable : Expression
@property(nonatomic) int name;
@end

@interface Binary : Expression
@property(nonatomic) Expression *first, *second;
@end

@interface Sum : Binary
@end

@interface Product : Binary
@end

// Evaluates `second` with `name` bound to the value of `first`.
@interface Let : Binary
@property(nonatomic) int name;
@end
