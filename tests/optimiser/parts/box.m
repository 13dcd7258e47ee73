// test: flags -O2
#import "box.h"

@implementation Box {
    Box *_hidden;
}

- (Box *)written {
    return _hidden;
}

- (void)setWritten:(Box *)written {
    _hidden = written;
}

// Only the file that defines a weak property knows that it is one. It does not know the class of `box`.
- (Box *)give:(id)box owner:(Box *)owner {
    [box setOwner:owner];
    return [box owner].next;
}
@end

@implementation Crate {
    __attribute__((unused)) long double _contents[5000];
}
@end
