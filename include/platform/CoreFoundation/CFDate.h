// Points in time.
#ifndef __COREFOUNDATION_CFDATE__
#define __COREFOUNDATION_CFDATE__
#include <CoreFoundation/CFBase.h>

CF_API_BEGIN

typedef double CFTimeInterval;
/// Seconds since the start of 2001, in UTC.
typedef CFTimeInterval CFAbsoluteTime;
extern const CFTimeInterval kCFAbsoluteTimeIntervalSince1970, kCFAbsoluteTimeIntervalSince1904;
CFAbsoluteTime CFAbsoluteTimeGetCurrent(void);

typedef const struct CF_BRIDGED_TYPE(NSDate) __CFDate *CFDateRef;
CFTypeID CFDateGetTypeID(void);
CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime time);
CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date);
CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other);
CFComparisonResult CFDateCompare(CFDateRef left, CFDateRef right, void *context);

CF_API_END

#endif
