// Of Mach, there are only the clocks and a few types.
#include <mach/kern_return.h>
#include <mach/mach_time.h>
#include <mach/port.h>
