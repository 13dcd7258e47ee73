// Mach's clocks. A tick is a nanosecond.
#ifndef _MACH_MACH_TIME_H_
#define _MACH_MACH_TIME_H_
#include <mach/kern_return.h>
#include <stdint.h>
#include <sys/cdefs.h>

struct mach_timebase_info {
    uint32_t numer;
    uint32_t denom;
};
typedef struct mach_timebase_info mach_timebase_info_data_t, *mach_timebase_info_t;

__BEGIN_DECLS
kern_return_t mach_timebase_info(mach_timebase_info_t info);

/// These stand still while the system sleeps. The second is cheaper, and may lag by a few milliseconds.
uint64_t mach_absolute_time(void);
uint64_t mach_approximate_time(void);
/// This goes on while the system sleeps.
uint64_t mach_continuous_time(void);

/// Sleeps until mach_absolute_time reaches the deadline. A signal ends that early, with KERN_ABORTED.
kern_return_t mach_wait_until(uint64_t deadline);
__END_DECLS

#endif
