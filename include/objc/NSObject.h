// The root class and its protocol. They are in the base library, not in the runtime.
#pragma once
#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

#if defined(__OBJC__) && OBJC_HAS_GNUSTEP_BASE
#import <Foundation/NSObject.h>
#elif defined(__OBJC__)
@class NSString, Protocol;

/// Zones are ignored.
typedef struct _NSZone NSZone;

/// What every object can do.
@protocol NSObject
/// Identity, unless overridden. Equal objects must have equal hashes.
- (BOOL)isEqual:(id)object;
@property(readonly) NSUInteger hash;

@property(readonly) Class superclass;
- (Class)class;
- (instancetype)self;

- (BOOL)isProxy;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (oneway void)release NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (instancetype)autorelease NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (NSUInteger)retainCount NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

/// What %@ prints: `<Cat: 0x…>` for an instance and the name for a class, unless overridden.
@property(readonly, copy) NSString *description;
@optional
@property(readonly, copy) NSString *debugDescription;
@end

/// An instance is 8 bytes. Apple's ABI compiles that size into subclasses.
__attribute__((objc_root_class, visibility("default")))
@interface NSObject<NSObject> {
    Class isa;
}

/// Sent once, when the image that defines the class is loaded.
+ (void)load;
/// Sent before the first other message to the class. A subclass that does not override it inherits it.
+ (void)initialize;

+ (instancetype)new;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone *)zone;
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (void)dealloc;

/// These send -copyWithZone: and -mutableCopyWithZone:, which subclasses supply. A class is its own copy.
- (id)copy;
- (id)mutableCopy;
+ (id)copyWithZone:(NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
+ (id)mutableCopyWithZone:(NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

/// A message that has no method goes through these steps in turn: the class may add a method, then the receiver may
/// name another receiver, and then NSInvalidArgumentException is raised.
+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;

/// A class that keeps its own count overrides these to take part in weak references.
- (BOOL)allowsWeakReference NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (BOOL)retainWeakReference NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
@end
#endif
