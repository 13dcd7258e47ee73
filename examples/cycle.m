// A retain cycle, for `holdfast leaks` to find: the parent holds the child, the child a block, and the block `self`.
#import <Foundation/Foundation.h>

@interface Child : NSObject
@property(copy) void (^onDone)(void);
@end

@implementation Child
@end

@interface Parent : NSObject
@property Child *child;
@end

@implementation Parent
- (void)adopt:(Child *)child {
    self.child = child;
    child.onDone = ^{
        NSLog(@"%@ is proud", self);
    };
}

- (void)dealloc {
    puts("the parent dies");
}
@end

int main(void) {
    Parent *parent = [Parent new];
    [parent adopt:[Child new]];
    parent = nil;
    puts("the variable is nil, and nothing has died");
}
