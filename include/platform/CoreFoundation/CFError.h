// Errors.
#ifndef __COREFOUNDATION_CFERROR__
#define __COREFOUNDATION_CFERROR__
#include <CoreFoundation/CFDictionary.h>

CF_API_BEGIN

typedef struct CF_BRIDGED_TYPE(NSError) __CFError *CFErrorRef;
typedef CFStringRef CFErrorDomain;

extern const CFStringRef kCFErrorDomainPOSIX, kCFErrorDomainOSStatus, kCFErrorDomainCocoa,
    kCFErrorLocalizedDescriptionKey, kCFErrorLocalizedFailureReasonKey, kCFErrorLocalizedRecoverySuggestionKey,
    kCFErrorUnderlyingErrorKey, kCFErrorDescriptionKey;

CFTypeID CFErrorGetTypeID(void);
CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code, CFDictionaryRef userInfo);
CFErrorDomain CFErrorGetDomain(CFErrorRef error);
CFIndex CFErrorGetCode(CFErrorRef error);
CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error);
CFStringRef CFErrorCopyDescription(CFErrorRef error);

CFStringRef CFErrorCopyFailureReason(CFErrorRef error);

CF_API_END

#endif
