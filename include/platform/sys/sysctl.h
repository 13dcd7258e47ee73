// The few of Darwin's system values that Linux has too. Any other name fails with ENOENT, and none can be set.
#ifndef HOLDFAST_SYS_SYSCTL_H
#define HOLDFAST_SYS_SYSCTL_H
#include <stddef.h>
#include <sys/cdefs.h>
#include <sys/time.h>
#include <sys/types.h>

#define CTL_KERN 1
#define KERN_OSTYPE 1
#define KERN_OSRELEASE 2
#define KERN_VERSION 4
#define KERN_HOSTNAME 10
#define KERN_BOOTTIME 21

#define CTL_HW 6
#define HW_MACHINE 1
#define HW_MODEL 2
#define HW_NCPU 3
#define HW_PAGESIZE 7
#define HW_MEMSIZE 24
#define HW_AVAILCPU 25

__BEGIN_DECLS
/// With a null `value`, these give only its size.
int sysctlbyname(const char *name, void *value, size_t *size, void *newValue, size_t newSize);
int sysctl(int *path, unsigned depth, void *value, size_t *size, void *newValue,
           size_t newSize) __asm__("darwin_sysctl");
__END_DECLS

#endif
