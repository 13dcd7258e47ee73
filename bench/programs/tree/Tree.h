#import "Node.h"

@interface Tree : NSObject
@property(nonatomic) Node *root;
- (void)insert:(int)key;
- (BOOL)contains:(int)key;
@end
