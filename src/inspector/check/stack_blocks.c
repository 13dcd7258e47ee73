// Each block literal gets memory that outlasts its frame. When the frame ends, the block is rewritten so that a call, a
// copy or a message stops the program, whatever code makes it. Nothing here depends on where a stack is, so threads and
// fibres need no care. A frame that is left without running any of its code, as by longjmp, leaves its blocks alive.
#include "inspector/check/stack_blocks.h"

#include "inspector/check/dead_class.h"
#include "inspector/check/problem.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

// This lies just before the block.
typedef struct {
    void *memory;
    Stack made;
} Prefix;

enum { MOST_DEAD_BLOCKS = 1 << 17 };

static bool is_started;

void stack_blocks_start(void) { is_started = true; }

static Prefix *prefix_of(void *block) { return (Prefix *)block - 1; }

_Noreturn static void stop_at_use(void *block, const char *use, const char *selector) {
    stop_at_problem((Problem){PROBLEM_STACK_BLOCK, .selector = selector, .stack = stack_here(WHOLE_STACK), .use = use,
                              .made = prefix_of(block)->made});
}

// On x86-64 the address of a large result comes before the block.
static void dead_invoke(BlockHeader *first, BlockHeader *second) {
    bool is_first = first->invoke == (uintptr_t)dead_invoke;
    stop_at_use(is_first ? first : second, "called", NULL);
}

static void dead_copy_helper(void *copy, void *block) {
    (void)copy;
    stop_at_use(block, "copied", NULL);
}

static void dead_use(ProblemKind kind, id block, const char *selector) {
    const char *use = "sent a message";
    if (kind == PROBLEM_RETAIN) use = "retained";
    if (kind == PROBLEM_OVER_RELEASE) use = "released";
    if (kind == PROBLEM_WEAK_TO_DEAD) use = "stored in a weak variable";
    if (selector && is_among(selector, "copy copyWithZone:")) use = "copied";
    stop_at_use(block, use, selector);
}

static Class dead_class;

static void make_dead_class(void) { dead_class = dead_class_create("HoldfastDeadStackBlock", dead_use); }

void *__holdfast_stack_block_begin(void *literal, size_t size, size_t alignment) {
    if (!is_started) return literal;
    if (alignment < sizeof(Prefix)) alignment = sizeof(Prefix);
    int error = errno;
    void *memory = NULL;
    if (posix_memalign(&memory, alignment, alignment + size) != 0) fail("out of memory");
    BlockHeader *block = (void *)((char *)memory + alignment);
    *prefix_of(block) = (Prefix){memory, stack_here(WHOLE_STACK)};
    errno = error;
    return block;
}

// The optimiser may have moved a release past this point, so the isa stays.
void __holdfast_stack_block_end_scope(BlockHeader *block) {
    static BlockDescriptor descriptor = {.size = sizeof *block, .copy_helper = (uintptr_t)dead_copy_helper};
    block->flags = BLOCK_HAS_HELPERS;
    block->invoke = (uintptr_t)dead_invoke;
    block->descriptor = (uintptr_t)&descriptor;
}

// Returns the memory of the oldest dead block once there are too many.
static void *keep_in_place_of_oldest(void *memory) {
    static void *_Atomic dead[MOST_DEAD_BLOCKS];
    static _Atomic size_t count;
    return atomic_exchange(&dead[atomic_fetch_add(&count, 1) % MOST_DEAD_BLOCKS], memory);
}

void __holdfast_stack_block_end(BlockHeader *block) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int error = errno;
    pthread_once(&once, make_dead_class);
    __holdfast_stack_block_end_scope(block);
    block->isa = (uintptr_t)dead_class;
    free(keep_in_place_of_oldest(prefix_of(block)->memory));
    errno = error;
}
