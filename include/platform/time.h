// Adds Darwin's clocks, and its way of parsing a time.
#include_next <time.h>

#if !defined(HOLDFAST_TIME_H) && defined(__USE_MISC)
#define HOLDFAST_TIME_H

// Like Darwin's, Linux's raw clock stands still while the system sleeps.
#define CLOCK_UPTIME_RAW CLOCK_MONOTONIC_RAW
#define CLOCK_UPTIME_RAW_APPROX CLOCK_MONOTONIC_RAW
#define CLOCK_MONOTONIC_RAW_APPROX CLOCK_MONOTONIC_RAW

__BEGIN_DECLS
/// The clock's time in nanoseconds, or 0 with errno set.
__uint64_t clock_gettime_nsec_np(clockid_t clock);

/// Darwin's converts a time with an offset (%z) to local time, and Mac code passes the result straight to mktime.
char *darwin_strptime(const char *text, const char *format, struct tm *time);
#ifdef __OBJC__
#define strptime darwin_strptime
#endif
__END_DECLS

#endif
