#import <objc/NSObject.h>

@interface View : NSObject
@property(nonatomic, weak) View *superview;
@property(nonatomic) View *firstSubview, *nextSibling;
@property(nonatomic) int x, y, width, height;
@property(nonatomic, getter=isDirty) BOOL dirty;
- (void)addSubview:(View *)view;
- (void)invalidate;
- (void)layOutIfNeeded;
- (void)arrange;
- (int)screenX;
@end
