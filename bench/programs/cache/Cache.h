#import "Entry.h"

@interface Cache : NSObject
@property(nonatomic) int capacity, count;
- (Entry *)entryFor:(int)key;
- (void)store:(int)value under:(int)key;
@end
