// Adds the annotations that GNUstep Base lacks. Every header of Foundation includes this one.
#ifndef HOLDFAST_NSOBJCRUNTIME_H
#define HOLDFAST_NSOBJCRUNTIME_H
#include <CoreFoundation/CFBase.h>

// <objc/NSObjCRuntime.h> may have come first. Base defines these without asking.
#undef NS_DESIGNATED_INITIALIZER
#undef NS_UNAVAILABLE

// clang defines this for Linux and not for a Mac, whose code uses the word as a name. __unix__ remains.
#undef unix

// As on a Mac, a file may leave one of these unused.
#ifndef NS_INLINE
#define NS_INLINE static __inline__ __attribute__((always_inline, unused))
#endif

#include_next <Foundation/NSObjCRuntime.h>

// Base's definition is empty, so that calls which a library forbids would compile.
#undef NS_UNAVAILABLE
#define NS_UNAVAILABLE __attribute__((unavailable))

// Base's has C++ linkage in Objective-C++.
#undef FOUNDATION_EXPORT
#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT FOUNDATION_EXTERN
#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define FOUNDATION_STATIC_INLINE static __inline__
#define FOUNDATION_EXTERN_INLINE extern __inline__

#define NS_CLOSED_ENUM(Integer, Name) NS_ENUM(Integer, Name)
// Both forms follow `typedef`: NS_ERROR_ENUM(domain, Name) and NS_ERROR_ENUM(domain).
#define __NS_NAMED_ERROR_ENUM(domain, Name) NS_ENUM(NSInteger, Name)
#define __NS_ANONYMOUS_ERROR_ENUM(domain) NS_ENUM(NSInteger)
#define NS_ERROR_ENUM(...) __CF_THIRD(__VA_ARGS__, __NS_NAMED_ERROR_ENUM, __NS_ANONYMOUS_ERROR_ENUM, )(__VA_ARGS__)

#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION __attribute__((objc_protocol_requires_explicit_implementation))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#define NS_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define NS_NO_TAIL_CALL __attribute__((not_tail_called))
#if __has_feature(objc_arc)
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#else
#define NS_VALID_UNTIL_END_OF_SCOPE
#endif

#define NS_BLOCKS_AVAILABLE __has_feature(blocks)
#define NS_NONATOMIC_IOSONLY atomic
#define NS_NONATOMIC_IPHONEONLY NS_NONATOMIC_IOSONLY

// The arguments are `nullability`, `sendability` or both. The second concerns Swift alone.
#define __NS_AUDIT_BEGIN_nullability NS_ASSUME_NONNULL_BEGIN
#define __NS_AUDIT_END_nullability NS_ASSUME_NONNULL_END
#define __NS_AUDIT_BEGIN_sendability
#define __NS_AUDIT_END_sendability
#define __NS_AUDIT(edge, first, second, ...) __NS_AUDIT_##edge##_##first __NS_AUDIT_##edge##_##second
#define NS_HEADER_AUDIT_BEGIN(...) __NS_AUDIT(BEGIN, __VA_ARGS__, sendability, )
#define NS_HEADER_AUDIT_END(...) __NS_AUDIT(END, __VA_ARGS__, sendability, )

// These name Apple's systems and releases, and have no effect here.
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_IPHONE(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_IPHONE(...)
#define NS_DEPRECATED_WITH_REPLACEMENT_MAC(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)
#define NS_EXTENSION_UNAVAILABLE_MAC(...)

// These speak to Swift.
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(...)
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_ASYNC_THROWS_ON_FALSE(...)
#define NS_SWIFT_ASYNC_THROWS_ON_TRUE(...)
#define NS_REFINED_FOR_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NOTHROW
#define NS_SWIFT_BRIDGED_TYPEDEF
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_SENDING
#define NS_SWIFT_UI_ACTOR
#define NS_REFINED_FOR_SWIFT
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM

/// The first takes a reference out of ARC's care, and the second gives it back.
#if __has_feature(objc_arc)
NS_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
NS_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return (__bridge_transfer id)object; }
#else
NS_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return CFRetain((CFTypeRef)object); }
NS_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return (id)CFAutorelease(object); }
#endif

#endif
