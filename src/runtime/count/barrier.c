#include "count/barrier.h"
#include "base/error.h"
#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

// From membarrier(2); musl ships no <linux/membarrier.h>.
enum { PRIVATE_EXPEDITED_RSEQ = 1 << 7, REGISTER_PRIVATE_EXPEDITED_RSEQ = 1 << 8 };

bool hf_barrier_register(void) { return syscall(SYS_membarrier, REGISTER_PRIVATE_EXPEDITED_RSEQ, 0, 0) == 0; }

bool hf_barrier_by_interrupt(void) { return syscall(SYS_membarrier, PRIVATE_EXPEDITED_RSEQ, 0, 0) == 0; }

static bool move_to(size_t cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    // EINVAL says that the CPU is absent, or that the process may not use it.
    return sched_setaffinity(0, sizeof only, &only) == 0 || errno == EINVAL;
}

bool hf_barrier_by_migration(void) {
    cpu_set_t original;
    if (sched_getaffinity(0, sizeof original, &original)) return false;
    size_t cpu = 0;
    while (cpu < CPU_SETSIZE && move_to(cpu)) cpu++;
    return sched_setaffinity(0, sizeof original, &original) == 0 && cpu == CPU_SETSIZE;
}

// The kernel brings the clock of a running thread up to date, to the nanosecond, whenever it is read.
bool hf_thread_is_descheduled(clockid_t cpu_clock) {
    struct timespec first, second;
    if (clock_gettime(cpu_clock, &first) == 0 && clock_gettime(cpu_clock, &second) == 0)
        return first.tv_sec == second.tv_sec && first.tv_nsec == second.tv_nsec;
    if (errno == EINVAL) return true;
    hf_fatal("an object is being shared between threads, and a sandbox refuses membarrier, sched_setaffinity and "
             "clock_gettime; allow one of them, or start the program with HOLDFAST_BIAS=0");
}
