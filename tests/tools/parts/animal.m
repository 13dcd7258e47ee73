// A superclass with ivars that its subclasses' compiler does not see.
#import "animal.h"

@implementation Animal {
    long _hidden[2];
    char _last;
}
- (instancetype)init {
    self = [super init];
    _kind = 'k';
    _hidden[0] = _hidden[1] = 77;
    _last = 'z';
    return self;
}
@end
