// URLs and percent escapes. NSURL has the rest.
#ifndef __COREFOUNDATION_CFURL__
#define __COREFOUNDATION_CFURL__
#include <CoreFoundation/CFString.h>

CF_API_BEGIN

typedef const struct CF_BRIDGED_TYPE(NSURL) __CFURL *CFURLRef;

CFTypeID CFURLGetTypeID(void);
CFURLRef CFURLCreateWithString(CFAllocatorRef allocator, CFStringRef string, CFURLRef base);
CFStringRef CFURLGetString(CFURLRef url);

/// Escapes the characters that no URL may hold and those of `alsoEscape`, but none of `leave`. Both may be null.
CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef string, CFStringRef leave,
                                                    CFStringRef alsoEscape, CFStringEncoding encoding);
/// Replaces the escapes of all characters but those of `leave`. If that is null, it replaces none. Returns null if an
/// escape is malformed.
CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string, CFStringRef leave);
CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator, CFStringRef string,
                                                                    CFStringRef leave, CFStringEncoding encoding);

CFStringRef CFURLCopyScheme(CFURLRef url);
CFStringRef CFURLCopyHostName(CFURLRef url);
CFStringRef CFURLCopyLastPathComponent(CFURLRef url);
CFStringRef CFURLCopyPath(CFURLRef url);
CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef leaveEscaped);
CFURLRef CFURLCopyAbsoluteURL(CFURLRef url);

CF_API_END

#endif
