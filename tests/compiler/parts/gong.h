// What the images of selectors.m share.
#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

typedef struct {
    SEL selector;
    long padding[4];
} Large;

@protocol Striking
- (SEL)strike:(int)times;
@optional
+ (SEL)muffle;
@end

@interface Gong : NSObject <Striking> {
  @public
    BOOL _ringing;
}
- (Large)large;
- (SEL)throughBlock;
- (SEL)throughAddress;
@end

// Compiled as for libobjc2.
@interface OldGong : NSObject {
  @public
    BOOL _cracked;
}
@end

// Each of these sends its message to the gong from code that was compiled as for libobjc2.
SEL old_strike(Gong *gong), old_large(Gong *gong), old_through_block(Gong *gong), old_through_address(Gong *gong);
int old_is_ringing(Gong *gong);
void old_check_reflection(void);
