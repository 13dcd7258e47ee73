// Darwin's system values, from Linux's calls.
#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/sysctl.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static int fail_with(int number) {
    errno = number;
    return -1;
}

static int give(const void *found, size_t found_size, void *value, size_t *size) {
    if (!size) return fail_with(EINVAL);
    if (value && *size < found_size) return fail_with(ENOMEM);
    if (value) memcpy(value, found, found_size);
    *size = found_size;
    return 0;
}

static int give_text(const char *text, void *value, size_t *size) { return give(text, strlen(text) + 1, value, size); }
static int give_int(long number, void *value, size_t *size) {
    return give(&(int){(int)number}, sizeof(int), value, size);
}

static struct timeval boot_time(void) {
    struct timespec now, running;
    clock_gettime(CLOCK_REALTIME, &now);
    clock_gettime(CLOCK_BOOTTIME, &running);
    return (struct timeval){.tv_sec = now.tv_sec - running.tv_sec - (now.tv_nsec < running.tv_nsec)};
}

#define PATH(group, item) ((group) * 256 + (item))

int sysctl(int *path, unsigned depth, void *value, size_t *size, void *newValue, size_t newSize) {
    if (newValue || newSize) return fail_with(EPERM);
    if (depth != 2 || (uint8_t)path[0] != path[0] || (uint8_t)path[1] != path[1]) return fail_with(ENOENT);
    struct utsname system;
    uname(&system);
    struct timeval booted = boot_time();
    int64_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    switch (PATH(path[0], path[1])) {
    case PATH(CTL_KERN, KERN_OSTYPE): return give_text(system.sysname, value, size);
    case PATH(CTL_KERN, KERN_OSRELEASE): return give_text(system.release, value, size);
    case PATH(CTL_KERN, KERN_VERSION): return give_text(system.version, value, size);
    case PATH(CTL_KERN, KERN_HOSTNAME): return give_text(system.nodename, value, size);
    case PATH(CTL_KERN, KERN_BOOTTIME): return give(&booted, sizeof booted, value, size);
    case PATH(CTL_HW, HW_MACHINE):
    case PATH(CTL_HW, HW_MODEL): return give_text(system.machine, value, size);
    case PATH(CTL_HW, HW_NCPU): return give_int(sysconf(_SC_NPROCESSORS_CONF), value, size);
    case PATH(CTL_HW, HW_AVAILCPU): return give_int(sysconf(_SC_NPROCESSORS_ONLN), value, size);
    case PATH(CTL_HW, HW_PAGESIZE): return give_int(sysconf(_SC_PAGESIZE), value, size);
    case PATH(CTL_HW, HW_MEMSIZE): return give(&memory, sizeof memory, value, size);
    default: return fail_with(ENOENT);
    }
}

int sysctlbyname(const char *name, void *value, size_t *size, void *newValue, size_t newSize) {
    static const struct {
        const char *name;
        int group, item;
    } known[] = {
        {"kern.ostype", CTL_KERN, KERN_OSTYPE},
        {"kern.osrelease", CTL_KERN, KERN_OSRELEASE},
        {"kern.version", CTL_KERN, KERN_VERSION},
        {"kern.hostname", CTL_KERN, KERN_HOSTNAME},
        {"kern.boottime", CTL_KERN, KERN_BOOTTIME},
        {"hw.machine", CTL_HW, HW_MACHINE},
        {"hw.model", CTL_HW, HW_MODEL},
        {"hw.ncpu", CTL_HW, HW_NCPU},
        {"hw.activecpu", CTL_HW, HW_AVAILCPU},
        {"hw.logicalcpu", CTL_HW, HW_AVAILCPU},
        {"hw.pagesize", CTL_HW, HW_PAGESIZE},
        {"hw.memsize", CTL_HW, HW_MEMSIZE},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(name, known[i].name) == 0)
            return sysctl((int[]){known[i].group, known[i].item}, 2, value, size, newValue, newSize);
    return fail_with(ENOENT);
}
