// Counting by hand, which ARC code may do only through a plain pointer.
#pragma once
#import <Foundation/NSObjCRuntime.h>

typedef const void *CFTypeRef;
typedef long CFIndex;

/// These send -retainCount, -retain, -release and -autorelease.
FOUNDATION_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);
FOUNDATION_EXPORT CFTypeRef CFRetain(CFTypeRef object);
FOUNDATION_EXPORT void CFRelease(CFTypeRef object);
FOUNDATION_EXPORT CFTypeRef CFAutorelease(CFTypeRef object);

/// The first takes a reference out of ARC's care, and the second gives it back.
#if __has_feature(objc_arc)
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
NS_INLINE id CFBridgingRelease(CFTypeRef __attribute__((cf_consumed)) object) { return (__bridge_transfer id)object; }
#else
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return CFRetain((CFTypeRef)object); }
NS_INLINE id CFBridgingRelease(CFTypeRef object) { return (id)CFAutorelease(object); }
#endif
