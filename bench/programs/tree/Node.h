#import <objc/NSObject.h>

@interface Node : NSObject
@property(nonatomic) Node *left, *right;
@property(nonatomic) int key, height;
// Returns the root of the subtree afterwards.
- (Node *)rebalanced;
@end
