// The annotations that the public headers use.
#pragma once

// Selects the interface that Holdfast shares with GNUstep's libobjc2, in GNUstep Base and other clients.
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif
#define OBJC_API_VERSION 2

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
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_PUBLIC
#endif
// Marks what Apple's runtime lacks.
#define OBJC_NONPORTABLE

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
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("not available with automatic reference counting")))
#else
#define OBJC_ARC_UNAVAILABLE
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#endif
