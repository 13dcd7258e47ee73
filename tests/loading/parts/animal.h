// The interface of animal_mrc.m, without the ivars that its implementation adds.
#import "check.h"
#import <Foundation/Foundation.h>

#pragma GCC visibility push(default)
@protocol Named
- (NSString *)name;
@end

__attribute__((visibility("default")))
@interface Animal : NSObject<Named>
+ (const char *)kingdom;
- (const char *)sound;
- (void)fill;
- (BOOL)isFull;
@end

SEL library_selector(void);
Protocol *library_protocol(void);
#pragma GCC visibility pop
