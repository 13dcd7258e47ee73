#pragma once
#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

/// An `@autoreleasepool` as an object, for code without ARC. -init pushes a pool on the current thread.
NS_AUTOMATED_REFCOUNT_UNAVAILABLE __attribute__((visibility("default")))
@interface NSAutoreleasePool : NSObject
/// Both add the object to the thread's innermost pool.
+ (void)addObject:(id)object;
- (void)addObject:(id)object;
/// Ends this pool and any pools inside it, as -release does.
- (void)drain;
@end

NS_ASSUME_NONNULL_END
