#include "count/stack_bounds.h"
#include "count/stack.h"
#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

// From <linux/futex.h>, which musl's compilers do not have.
enum { FUTEX_WAIT_PRIVATE = 128 };

// Valgrind gives the main thread no more than this, whatever RLIMIT_STACK says.
enum { VALGRIND_STACK_LIMIT = 16 << 20 };

static size_t page_size(void) { return getauxval(AT_PAGESZ); }
static uintptr_t page_of(uintptr_t address) { return address & ~(page_size() - 1); }

// A wait that ends at once reads its word as the program would, but reports a fault as an error. Every sandbox allows
// this call.
static bool is_readable(uintptr_t address) {
    const struct timespec no_time = {0};
    const int unlikely_value = 0x5EED1E55;
    return syscall(SYS_futex, address, FUTEX_WAIT_PRIVATE, unlikely_value, &no_time) == 0 || errno != EFAULT;
}

// The kernel keeps a gap below the main thread's stack, so no other stack reaches its top without one.
static bool is_mapped_up_to(uintptr_t address, uintptr_t high) {
    uintptr_t low = page_of(address);
    if (low >= high) return false;
    VALGRIND_DISABLE_ERROR_REPORTING; // Memcheck takes the call for a read of the whole range
    bool is_mapped = syscall(SYS_msync, low, high - low, MS_ASYNC) == 0;
    VALGRIND_ENABLE_ERROR_REPORTING;
    return is_mapped;
}

// The kernel puts the program's name at the very top.
static uintptr_t top_of_main_stack(void) { return page_of(getauxval(AT_EXECFN)) + page_size(); }

// Valgrind grows the stack itself, for the program's accesses but not for the kernel's.
static HfStackBounds main_stack_under_valgrind(uintptr_t high) {
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &limit);
    size_t size = limit.rlim_cur < VALGRIND_STACK_LIMIT ? limit.rlim_cur : VALGRIND_STACK_LIMIT;
    return (HfStackBounds){.low = high - size, .high = high, .usable = high - size};
}

static HfStackBounds main_stack(void) {
    uintptr_t high = top_of_main_stack();
    if (RUNNING_ON_VALGRIND) return main_stack_under_valgrind(high);
    return (HfStackBounds){.low = 0, .high = high, .usable = high};
}

// Empty if libc cannot say.
static HfStackBounds stack_from_libc(void) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes)) return (HfStackBounds){0};
    void *start = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    uintptr_t low = (uintptr_t)start, high = low + size;
    return (HfStackBounds){.low = low, .high = high, .usable = RUNNING_ON_VALGRIND ? low : high};
}

HfStackBounds hf_stack_bounds(void) {
    if (syscall(SYS_gettid) != getpid()) return stack_from_libc();
    if (is_mapped_up_to(hf_stack_pointer(), top_of_main_stack())) return main_stack();
    // This is the main thread on a fibre, or the child of a fork by some other thread, whose stack it keeps.
    HfStackBounds stack = stack_from_libc();
    bool is_main = !stack.high || is_mapped_up_to(stack.high - 1, top_of_main_stack());
    return is_main ? main_stack() : stack;
}

// A failure is not remembered, since the program may raise its limit.
static void probe_down_to(HfStackBounds *stack, uintptr_t address) {
    while (stack->usable > address && stack->usable > stack->low) {
        uintptr_t page = page_of(stack->usable - 1);
        if (!is_readable(page)) return;
        stack->usable = page > stack->low ? page : stack->low;
    }
}

bool hf_stack_holds(HfStackBounds *stack, uintptr_t address) {
    if (address < stack->low || address >= stack->high) return false;
    if (address >= stack->usable) return true;
    // Probing for a fibre far below would grow the main thread's stack to its limit.
    if (!stack->low && !is_mapped_up_to(address, stack->high)) return false;
    probe_down_to(stack, address);
    return address >= stack->usable;
}

size_t hf_stack_room(HfStackBounds *stack, uintptr_t address, size_t enough) {
    probe_down_to(stack, address > enough ? address - enough : 0);
    size_t room = address - stack->usable;
    return room < enough ? room : enough;
}
