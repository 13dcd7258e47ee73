#import "Node.h"

@implementation Node
- (void)updateHeight {
    int left = self.left.height, right = self.right.height;
    self.height = 1 + (left > right ? left : right);
}

- (Node *)rotatedLeft {
    Node *top = self.right;
    self.right = top.left;
    top.left = self;
    [self updateHeight];
    [top updateHeight];
    return top;
}

- (Node *)rotatedRight {
    Node *top = self.left;
    self.left = top.right;
    top.right = self;
    [self updateHeight];
    [top updateHeight];
    return top;
}

- (Node *)rebalanced {
    [self updateHeight];
    int lean = self.left.height - self.right.height;
    if (lean > 1) {
        if (self.left.left.height < self.left.right.height) self.left = [self.left rotatedLeft];
        return [self rotatedRight];
    }
    if (lean < -1) {
        if (self.right.right.height < self.right.left.height) self.right = [self.right rotatedRight];
        return [self rotatedLeft];
    }
    return self;
}
@end
