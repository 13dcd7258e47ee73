// A chain of deallocs stays on the stack that it began on, unless that is its thread's own and is about to end.
// Sanitizers change the sizes of frames and stacks.
// test: requires no-sanitizer
// test: flags -O1 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
#import "threads.h"
#import <Foundation/Foundation.h>
#include <alloca.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <execinfo.h>
#include <ucontext.h>
#endif

enum { KB = 1 << 10, MB = 1 << 20 };

static struct {
    char *low, *high;    // of the stack under test
    char *lowest_inside; // that a -dealloc reached
    long deaths, outside;
} seen;
static size_t frame_size;
static Task in_each, in_last;

static void watch(void *low, size_t size) {
    seen = (typeof(seen)){.low = low, .high = (char *)low + size, .lowest_inside = (char *)low + size};
}

@interface Link : NSObject {
  @public
    Link *next;
}
@end

@implementation Link
- (void)dealloc {
    volatile char *frame = alloca(frame_size + 1);
    *frame = 0;
    seen.deaths++;
    if (frame < seen.low || frame >= seen.high)
        seen.outside++;
    else if (frame < seen.lowest_inside)
        seen.lowest_inside = seen.low + (frame - seen.low);
    if (in_each) in_each();
    if (!next && in_last) in_last();
    [next release];
    [super dealloc];
    *frame = 1;
}
@end

static void release_chain(long length) {
    Link *head = nil;
    while (length--) {
        Link *link = [Link new];
        link->next = head;
        head = link;
    }
    [head release];
}

// More links than any of the stacks below has room for.
static void overflow(void) { release_chain(30000); }

static __attribute__((noinline)) void with_stack_used(size_t size, Task task) {
    volatile char *bytes = alloca(size);
    for (size_t offset = size; offset >= 4 * KB; offset -= 4 * KB) bytes[offset - 1] = 0;
    task();
    bytes[0] = 0;
}

// Its address is below all that mmap gives.
static _Alignas(64 * KB) char thread_stack[MB];

static void on_stack_of(size_t size, Task task) {
    pthread_attr_t attributes;
    pthread_t thread;
    watch(thread_stack, size);
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, thread_stack, size));
    CHECK(!pthread_create(&thread, &attributes, run_task, task) && !pthread_join(thread, NULL));
    frame_size = 0;
    in_each = in_last = nil;
}

static void leaves_only_at_the_end(void) {
    on_stack_of(MB, ^{
        overflow();
    });
    CHECK(seen.deaths == 30000 && seen.outside > 0 && seen.lowest_inside < thread_stack + MB / 6);

    // Neither a short chain near the end, nor a deep call that a chain makes, is a reason to leave.
    on_stack_of(MB, ^{
        with_stack_used(MB - 100 * KB, ^{
            release_chain(200);
        });
        in_last = ^{
            in_last = nil;
            with_stack_used(MB * 3 / 4, ^{
                release_chain(200);
            });
        };
        release_chain(200);
    });
    CHECK(seen.deaths == 600 && seen.outside == 0);
}

static void small_stacks_and_large_frames(void) {
    size_t least = (size_t)sysconf(_SC_THREAD_STACK_MIN);
    on_stack_of(least > 24 * KB ? least : 24 * KB, ^{
        overflow();
    });
    CHECK_EQUAL(seen.deaths, 30000);
    for (size_t size = 3 * KB; size < MB / 3; size *= 3) {
        on_stack_of(MB, ^{
            frame_size = size;
            release_chain(20 * MB / (long)size);
        });
        CHECK(seen.outside > 0 && seen.lowest_inside < thread_stack + MB / 2);
    }
}

// As a Java virtual machine makes them.
static void guard_pages_inside_the_stack(void) {
    CHECK(!mprotect(thread_stack + 256 * KB, 64 * KB, PROT_NONE));
    on_stack_of(MB, ^{
        overflow();
    });
    CHECK(!mprotect(thread_stack + 256 * KB, 64 * KB, PROT_READ | PROT_WRITE));
    CHECK_EQUAL(seen.deaths, 30000);
}

static void leaving_a_segment_early(void) {
    static jmp_buf escape;
    on_stack_of(256 * KB, ^{
        static void *first_place, *place;
        in_last = ^{
            place = __builtin_frame_address(0);
            longjmp(escape, 1);
        };
        for (volatile int round = 0; round < 3; round++) {
            if (!setjmp(escape)) release_chain(10000);
            if (!first_place) first_place = place;
            CHECK(place == first_place); // the segment that was left behind is used again
        }
        in_last = ^{
            @throw @"from the far end";
        };
        @try {
            overflow();
        } @catch (NSString *text) {
            note("caught");
        }
        in_last = ^{
            pthread_exit(NULL);
        };
        overflow();
    });
    CHECK_NOTES("caught");
    CHECK_EQUAL(seen.deaths, 90000);
}

static void release_in_handler(int signal) { release_chain(200); }

static void signal_stacks(void) {
    static char stack[256 * KB];
    CHECK(!sigaction(SIGUSR1, &(struct sigaction){.sa_handler = release_in_handler, .sa_flags = SA_ONSTACK}, NULL));
    on_stack_of(256 * KB, ^{
        CHECK(!sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL));
        static long links;
        in_each = ^{
            if (++links % 500) return;
            typeof(seen) outer = seen;
            watch(stack, sizeof stack);
            raise(SIGUSR1);
            CHECK(seen.deaths == 200 && seen.outside == 0);
            seen = outer;
        };
        overflow();
    });
    CHECK_EQUAL(seen.deaths, 30000);
}

#ifdef __GLIBC__ // musl has neither fibres nor backtrace
enum { FIBRES = 6, FIBRE_SIZE = 128 * KB };
static ucontext_t scheduler, fibres[FIBRES], *running;

static void run_fibre(void) { release_chain(100); }

// Each fibre stops inside a chain, and the next lies below it, down to the very end of the thread's stack.
static void fibres_on_the_threads_stack(void) {
    on_stack_of(FIBRES * FIBRE_SIZE + 32 * KB, ^{
        char stacks[FIBRES][FIBRE_SIZE];
        in_last = ^{
            swapcontext(running, &scheduler);
        };
        for (int turn = 0; turn < 2 * FIBRES; turn++) {
            running = &fibres[turn % FIBRES];
            if (turn < FIBRES) {
                getcontext(running);
                running->uc_stack = (stack_t){.ss_sp = stacks[FIBRES - 1 - turn], .ss_size = FIBRE_SIZE};
                running->uc_link = &scheduler;
                makecontext(running, run_fibre, 0);
            }
            swapcontext(&scheduler, running);
        }
    });
    CHECK(seen.deaths == 100 * FIBRES && seen.outside == 0);
}

static void backtraces_cross_segments(void) {
    static void *frames[40000];
    on_stack_of(256 * KB, ^{
        in_last = ^{
            CHECK(seen.outside > 0 && backtrace(frames, 40000) > 5000);
        };
        release_chain(5000);
    });
}
#endif

static void set_stack_limit(rlim_t size) {
    struct rlimit limit;
    CHECK(!getrlimit(RLIMIT_STACK, &limit));
    limit.rlim_cur = size;
    CHECK(!setrlimit(RLIMIT_STACK, &limit));
}

static void changing_limits(void) {
    char *top = __builtin_frame_address(0);
    release_chain(200);
    for (size_t size = MB; size <= 4 * MB; size *= 4) {
        set_stack_limit(size);
        watch(top - 8 * MB, 8 * MB);
        release_chain(200000);
        CHECK(seen.deaths == 200000 && seen.lowest_inside < top - size * 3 / 4);
    }
}

int main(void) {
    changing_limits();
    leaves_only_at_the_end();
    small_stacks_and_large_frames();
    guard_pages_inside_the_stack();
    leaving_a_segment_early();
    signal_stacks();
#ifdef __GLIBC__
    fibres_on_the_threads_stack();
    backtraces_cross_segments();
#endif
}
