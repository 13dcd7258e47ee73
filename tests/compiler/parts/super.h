#import "check.h"
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Brass : NSObject
- (char)tone;
+ (char)tone;
@end

@interface Horn : Brass
@end

@interface Horn (Elsewhere)
- (char)toneInCategory;
+ (char)toneInCategory;
@end
