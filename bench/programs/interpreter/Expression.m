#import "Expression.h"

@implementation Expression
- (unsigned)evaluateIn:(Scope *)scope {
    return 3;
}
@end

@implementation Variable
- (unsigned)evaluateIn:(Scope *)scope {
    return [scope valueOf:self.name];
}
@end

@implementation Binary
@end

@implementation Sum
- (unsigned)evaluateIn:(Scope *)scope {
    return [self.first evaluateIn:scope] + [self.second evaluateIn:scope];
}
@end

@implementation Product
- (unsigned)evaluateIn:(Scope *)scope {
    return [self.first evaluateIn:scope] * [self.second evaluateIn:scope] + 1;
}
@end

@implementation Let
- (unsigned)evaluateIn:(Scope *)scope {
    Scope *inner = [Scope new];
    inner.outer = scope;
    inner.name = self.name;
    inner.value = [self.first evaluateIn:scope];
    return [self.second evaluateIn:inner];
}
@end
