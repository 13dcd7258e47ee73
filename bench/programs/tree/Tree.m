#import "Tree.h"

@implementation Tree
- (Node *)insert:(int)key under:(Node *)node {
    if (!node) {
        Node *leaf = [Node new];
        leaf.key = key;
        leaf.height = 1;
        return leaf;
    }
    if (key < node.key)
        node.left = [self insert:key under:node.left];
    else if (key > node.key)
        node.right = [self insert:key under:node.right];
    return [node rebalanced];
}

- (void)insert:(int)key {
    self.root = [self insert:key under:self.root];
}

- (BOOL)contains:(int)key {
    Node *node = self.root;
    while (node && node.key != key) node = key < node.key ? node.left : node.right;
    return node != nil;
}
@end
