#import <objc/NSObject.h>

@interface Entry : NSObject
@property(nonatomic) int key, value;
@property(nonatomic) Entry *nextInBucket, *older;
@property(nonatomic, weak) Entry *newer;
- (void)unlink;
- (void)linkAfter:(Entry *)entry;
@end
