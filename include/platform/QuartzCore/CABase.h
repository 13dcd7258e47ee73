// The clock of Core Animation, which much code uses as a stopwatch.
#ifndef CABASE_H
#define CABASE_H
#include <CoreGraphics/CoreGraphics.h>
#include <mach/mach_time.h>

CF_INLINE CFTimeInterval CACurrentMediaTime(void) { return (CFTimeInterval)mach_absolute_time() / 1e9; }

#endif
