// The main bundle and its Info.plist. NSBundle has the rest.
#ifndef __COREFOUNDATION_CFBUNDLE__
#define __COREFOUNDATION_CFBUNDLE__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

extern const CFStringRef kCFBundleExecutableKey, kCFBundleIdentifierKey, kCFBundleNameKey, kCFBundleVersionKey;

typedef struct CF_BRIDGED_TYPE(id) __CFBundle *CFBundleRef;

CFBundleRef CFBundleGetMainBundle(void);
CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key);
CFStringRef CFBundleGetIdentifier(CFBundleRef bundle);

CF_API_END

#endif
