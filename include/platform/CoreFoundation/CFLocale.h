// Locales, as far as strings need them. NSLocale has the rest.
#ifndef __COREFOUNDATION_CFLOCALE__
#define __COREFOUNDATION_CFLOCALE__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

typedef const struct CF_BRIDGED_TYPE(NSLocale) __CFLocale *CFLocaleRef;

CFTypeID CFLocaleGetTypeID(void);
CFLocaleRef CFLocaleCreate(CFAllocatorRef allocator, CFStringRef identifier);
CFLocaleRef CFLocaleCopyCurrent(void);
CFLocaleRef CFLocaleGetSystem(void);
CFStringRef CFLocaleGetIdentifier(CFLocaleRef locale);

CF_API_END

#endif
