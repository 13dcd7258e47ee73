// Stack blocks that are used after their frames are gone, and others that only look so.
#import "scenario.h"
#import <Block.h>
#import <objc/objc-arc.h>
#include <setjmp.h>
#include <ucontext.h>

// NOLINTBEGIN(clang-analyzer-core.StackAddressEscape): that is the fault
typedef long (^Block)(void);
typedef struct {
    long words[4];
} Large;

static Block kept;
static Large (^kept_large)(void);
static volatile long sink;

__attribute__((noinline)) static void assign(Block block) {
    kept = block;
    sink = kept();
}

static void keep(long number) {
    assign(^{ // at: made
        return number;
    });
}

__attribute__((noinline)) static void keep_in_own_frame(long number) {
    keep(number);
    kept_large = ^{
        return (Large){{number}};
    };
}

__attribute__((noinline)) static void overwrite_the_stack(void) {
    volatile char bytes[4096];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = 1;
}

static void lose_the_frame(void) {
    keep_in_own_frame(size());
    overwrite_the_stack();
}

SCENARIO(call) {
    lose_the_frame();
    sink = kept(); // at: call
}

SCENARIO(call_after_inlining) {
    keep(size());
    overwrite_the_stack();
    sink = kept();
}

SCENARIO(call_for_structure) {
    lose_the_frame();
    sink = kept_large().words[0];
}

SCENARIO(copy) {
    lose_the_frame();
    kept = Block_copy(kept);
}

SCENARIO(copy_by_message) {
    lose_the_frame();
    kept = [kept copy];
}

SCENARIO(release) {
    lose_the_frame();
    objc_release(kept);
}

static void *call_kept(void *unused) {
    sink = kept();
    return unused;
}

SCENARIO(call_on_thread) {
    lose_the_frame();
    pthread_join(start_thread(call_kept, NULL), NULL);
}

__attribute__((noinline)) static long call_now(__attribute__((noescape)) Block block) {
    *(Block volatile *)&kept = (Block)(uintptr_t)block;
    return block();
}

__attribute__((noinline)) static void promise_not_to_escape(long number) {
    sink = call_now(^{
        return number;
    });
}

SCENARIO(broken_promise) {
    promise_not_to_escape(size());
    sink = kept();
}

// Each level's block is called by the deepest one.
static long sum(long depth, Block outer) {
    if (!depth) return outer();
    return sum(depth - 1, ^{
        return depth + outer();
    });
}

static ucontext_t main_context, fibre_context;
static jmp_buf way_out;

static void fibre(void) {
    long number = size();
    kept = ^{
        return number;
    };
    swapcontext(&fibre_context, &main_context);
}

__attribute__((noinline)) static void leave(long how) {
    sink = call_now(^{
        if (how == 1) @throw [[NSObject new] autorelease];
        if (how == 2) longjmp(way_out, 1);
        return how;
    });
}

__attribute__((noinline)) static Block copy_of_aligned(long number) {
    _Alignas(64) long aligned = number;
    __block long calls = 0;
    Block block = ^{
        if (!calls && (uintptr_t)&aligned % 64) abort();
        return aligned + calls++;
    };
    if (block() != number) abort();
    [[block retain] autorelease];
    return [[block copy] autorelease];
}

SCENARIO(correct) {
    long number = size();
    printf("%ld", sum(100, ^{
               return number;
           }));
    printf(" %ld", copy_of_aligned(number)());

    kept = ^{
        return number + 1;
    };
    pthread_join(start_thread(call_kept, NULL), NULL);
    printf(" %ld", sink);

    static char stack[1 << 16];
    getcontext(&fibre_context);
    fibre_context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    fibre_context.uc_link = &main_context;
    makecontext(&fibre_context, fibre, 0);
    swapcontext(&main_context, &fibre_context);
    printf(" %ld", kept());
    swapcontext(&main_context, &fibre_context);

    @try {
        leave(1);
    } @catch (id thrown) {
        if (!setjmp(way_out)) leave(2);
    }
    // More than are remembered.
    for (long i = 0; i < 150000; i++) keep(i);
    printf(" %ld\n", sink);
}
// NOLINTEND(clang-analyzer-core.StackAddressEscape)
