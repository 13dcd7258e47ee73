// The annotations that the public headers use.
#pragma once

// Selects the interface that Holdfast shares with GNUstep's libobjc2, in GNUstep Base and other clients.
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif
#define OBJC_API_VERSION 2
#define OBJC_NO_GC 1
#define OBJC_NO_GC_API 1

// A few reflection calls answer differently in libobjc2 and on Apple's runtime. Code gets Apple's answers unless it is
// compiled with this set to 1. GNUstep Base relies on libobjc2's, so its own sources get those.
#ifndef OBJC_LIBOBJC2_REFLECTION
#ifdef GNUSTEP_BASE_INTERNAL
#define OBJC_LIBOBJC2_REFLECTION 1
#else
#define OBJC_LIBOBJC2_REFLECTION 0
#endif
#endif

// Marks those calls. Their plain symbols keep libobjc2's meaning, which binaries built with its headers expect.
#if OBJC_LIBOBJC2_REFLECTION
#define OBJC_APPLE_FORM(symbol)
#else
#define OBJC_APPLE_FORM(symbol) __asm__("__holdfast_" #symbol)
#endif

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#define OBJC_LINKAGE_BEGIN extern "C" {
#define OBJC_LINKAGE_END }
#else
#define OBJC_EXTERN extern
#define OBJC_LINKAGE_BEGIN
#define OBJC_LINKAGE_END
#endif

#define OBJC_PUBLIC __attribute__((visibility("default")))
#define OBJC_VISIBLE OBJC_PUBLIC
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_PUBLIC
#endif
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline
#define OBJC_COLD __attribute__((cold))
#define OBJC_NORETURN __attribute__((noreturn))
#define OBJC_DEPRECATED(reason) __attribute__((deprecated(reason)))
#define OBJC_UNAVAILABLE(reason) __attribute__((unavailable(reason)))

// These say which other systems and languages have a declaration, and so have no effect here.
#define OBJC_NONPORTABLE
#define OBJC_AVAILABLE(...)
#define OBJC_ARM64_UNAVAILABLE
#define OBJC_GC_UNAVAILABLE
#define OBJC_ISA_AVAILABILITY
#define OBJC_REFINED_FOR_SWIFT
#define OBJC_SWIFT_UNAVAILABLE(reason)

#ifdef __clang__
#define OBJC_NOESCAPE __attribute__((noescape))
#define OBJC_NOT_TAIL_CALLED __attribute__((not_tail_called))
#else
#define OBJC_NOESCAPE
#define OBJC_NOT_TAIL_CALLED
#endif

// Both follow `typedef`. In C++ an enumeration cannot hold a combination of options, so the name is the integer's.
// clang-format off
#ifdef __cplusplus
#define OBJC_ENUM(Integer, Name) Integer Name##_Integer; enum Name : Integer
#define OBJC_OPTIONS(Integer, Name) Integer Name; enum : Integer
#elif defined(__OBJC__)
#define OBJC_ENUM(Integer, Name) enum Name : Integer Name; enum Name : Integer
#define OBJC_OPTIONS OBJC_ENUM
#else
#define OBJC_ENUM(Integer, Name) Integer Name; enum
#define OBJC_OPTIONS OBJC_ENUM
#endif
// clang-format on

// The runtime itself is built without nullability, because it checks arguments that its callers promise not to pass.
#if defined(__clang__) && !defined(HOLDFAST_BUILDING_RUNTIME)
// clang has built-in prototypes for a few functions, older than Apple's present ones.
#define OBJC_NULLABILITY_BEGIN                                                                                         \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wnullability-extension\"")                   \
        _Pragma("clang diagnostic ignored \"-Wincompatible-library-redeclaration\"")                                   \
            _Pragma("clang assume_nonnull begin")
#define OBJC_NULLABILITY_END _Pragma("clang assume_nonnull end") _Pragma("clang diagnostic pop")
#else
#define OBJC_NULLABILITY_BEGIN
#define OBJC_NULLABILITY_END
#ifndef _Nullable
#define _Nullable
#endif
#ifndef _Nonnull
#define _Nonnull
#endif
#ifndef _Null_unspecified
#define _Null_unspecified
#endif
#endif

// Declarations between these two have C linkage and default visibility, and their pointers are not null unless marked.
#define OBJC_API_BEGIN OBJC_LINKAGE_BEGIN _Pragma("GCC visibility push(default)") OBJC_NULLABILITY_BEGIN
#define OBJC_API_END OBJC_NULLABILITY_END _Pragma("GCC visibility pop") OBJC_LINKAGE_END

#if defined(__OBJC__) && defined(__clang__)
// The caller owns a reference to the result.
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_RETURNS_RETAINED
#define OBJC_ROOT_CLASS
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("not available with automatic reference counting")
// The runtime knows an image with ARC code by the functions that it imports, and a small one might import too few.
__asm__(".globl objc_retainBlock");
#else
#define OBJC_ARC_UNAVAILABLE
// So that a header with ownership qualifiers can be included from C.
#ifndef __strong
#define __strong
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#endif
