// The integer types and annotations that NSObject's interface uses.
#pragma once
#include <objc/objc.h>

// GNUstep Base declares all this, and NSObject, in its own headers.
#if defined(GNUSTEP) && defined(__has_include)
#if __has_include(<GNUstepBase/GSConfig.h>)
#define OBJC_HAS_GNUSTEP_BASE 1
#endif
#endif
#ifndef OBJC_HAS_GNUSTEP_BASE
#define OBJC_HAS_GNUSTEP_BASE 0
#endif

#if defined(__OBJC__) && OBJC_HAS_GNUSTEP_BASE
#import <Foundation/NSObjCRuntime.h>
#else
typedef long NSInteger;
typedef unsigned long NSUInteger;
#define NSINTEGER_DEFINED 1

#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX

#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#endif
