// Counting by hand, which ARC code may do only through a plain pointer.
#pragma once
#import <Foundation/NSObjCRuntime.h>

typedef const void *CFTypeRef;
typedef long CFIndex;

/// These send -retainCount, -retain, -release and -autorelease. Like messages, they do nothing to nil.
FOUNDATION_EXPORT CFIndex CFGetRetainCount(CFTypeRef _Nullable object);
FOUNDATION_EXPORT CFTypeRef _Null_unspecified CFRetain(CFTypeRef _Nullable object);
FOUNDATION_EXPORT void CFRelease(CFTypeRef _Nullable object);
FOUNDATION_EXPORT CFTypeRef _Null_unspecified CFAutorelease(CFTypeRef _Nullable object);

/// The first takes a reference out of ARC's care, and the second gives it back.
#if __has_feature(objc_arc)
NS_INLINE CFTypeRef _Null_unspecified CFBridgingRetain(id _Nullable object) {
    return (__bridge_retained CFTypeRef)object;
}
NS_INLINE id _Null_unspecified CFBridgingRelease(CFTypeRef _Nullable __attribute__((cf_consumed)) object) {
    return (__bridge_transfer id)object;
}
#else
NS_INLINE CFTypeRef _Null_unspecified CFBridgingRetain(id _Nullable object) { return CFRetain((CFTypeRef)object); }
NS_INLINE id _Null_unspecified CFBridgingRelease(CFTypeRef _Nullable object) { return (id)CFAutorelease(object); }
#endif
