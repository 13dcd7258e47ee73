// The keys of a bundle's Info.plist. NSBundle reads it.
#ifndef __COREFOUNDATION_CFBUNDLE__
#define __COREFOUNDATION_CFBUNDLE__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

extern const CFStringRef kCFBundleExecutableKey, kCFBundleIdentifierKey, kCFBundleNameKey, kCFBundleVersionKey;

CF_API_END

#endif
