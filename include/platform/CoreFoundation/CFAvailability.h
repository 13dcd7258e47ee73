// Core Foundation's enumerations and the annotations that name releases, which have no effect here.
#ifndef __COREFOUNDATION_CFAVAILABILITY__
#define __COREFOUNDATION_CFAVAILABILITY__
#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <objc/objc-visibility.h>
#include <os/availability.h>

// CF_ENUM(Integer, Name) follows `typedef`, and CF_ENUM(Integer) stands alone.
#if defined(__OBJC__) || defined(__cplusplus)
#define __CF_ANONYMOUS_ENUM(Integer) enum : Integer
#else
#define __CF_ANONYMOUS_ENUM(Integer) enum
#endif
#define __CF_THIRD(first, second, third, ...) third
#define CF_ENUM(...) __CF_THIRD(__VA_ARGS__, OBJC_ENUM, __CF_ANONYMOUS_ENUM, )(__VA_ARGS__)
#define CF_CLOSED_ENUM(Integer, Name) OBJC_ENUM(Integer, Name)
#define CF_OPTIONS(Integer, Name) OBJC_OPTIONS(Integer, Name)

#define CF_AVAILABLE(...)
#define CF_AVAILABLE_MAC(...)
#define CF_AVAILABLE_IOS(...)
#define CF_DEPRECATED(...)
#define CF_DEPRECATED_MAC(...)
#define CF_DEPRECATED_IOS(...)
#define CF_ENUM_AVAILABLE(...)
#define CF_ENUM_AVAILABLE_MAC(...)
#define CF_ENUM_AVAILABLE_IOS(...)
#define CF_ENUM_DEPRECATED(...)
#define CF_ENUM_DEPRECATED_MAC(...)
#define CF_ENUM_DEPRECATED_IOS(...)
#define CF_EXTENSION_UNAVAILABLE(...)
#define CF_EXTENSION_UNAVAILABLE_MAC(...)
#define CF_EXTENSION_UNAVAILABLE_IOS(...)

// These speak to Swift.
#define CF_SWIFT_NAME(...)
#define CF_SWIFT_UNAVAILABLE(...)
#define CF_REFINED_FOR_SWIFT
#define CF_STRING_ENUM
#define CF_EXTENSIBLE_STRING_ENUM
#define CF_TYPED_ENUM
#define CF_TYPED_EXTENSIBLE_ENUM

#endif
