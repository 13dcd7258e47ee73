// The root class and the copying protocols.
#pragma once
#import <Foundation/NSObjCRuntime.h>
#import <objc/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@protocol NSCopying
- (id)copyWithZone:(nullable NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(nullable NSZone *)zone;
@end

NS_ASSUME_NONNULL_END
