#import "world.h"

@implementation Counted
- (instancetype)retain {
    return [super retain];
}

- (oneway void)release {
    [super release];
}

// Code without ARC neither claims nor retains what a getter returns.
- (int)sum {
    return self.left.number % 100 + self.written.small + self.peer.tiny;
}
@end
