#import <objc/NSObject.h>

@interface Scope : NSObject
@property(nonatomic) Scope *outer;
@property(nonatomic) int name;
@property(nonatomic) unsigned value;
- (unsigned)valueOf:(int)name;
@end
