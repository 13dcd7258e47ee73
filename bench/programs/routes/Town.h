#import <objc/NSObject.h>
@class Town;

@interface Road : NSObject
@property(nonatomic, weak) Town *destination;
@property(nonatomic) int length;
@property(nonatomic) Road *next;
@end

@interface Town : NSObject
@property(nonatomic) Road *roads;
@property(nonatomic) int distance;
- (void)connectTo:(Town *)town length:(int)length;
@end
