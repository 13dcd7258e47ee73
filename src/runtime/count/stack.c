#include "count/stack.h"
#include "base/checkers.h"
#include "base/memory.h"
#include "count/stack_bounds.h"
#include "count/stack_segment.h"
#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unwind.h>

enum {
    // How far a chain of small frames gets from one checkpoint before it makes the next.
    CHECKPOINT_SPACING = 2 << 10,
    // A step is the distance between two checkpoints of a chain. A longer one is a large frame, or a change of stacks.
    SHORT_STEP = 2 * CHECKPOINT_SPACING,
    // A shorter chain makes no system call and takes no lock, which a release in a signal handler relies on.
    LONG_CHAIN = 2 * CHECKPOINT_SPACING,

    // What a chain leaves free on its thread's stack, for the calls that the last -dealloc there makes.
    LEAST_RESERVE = 8 << 10,
    USUAL_RESERVE = 64 << 10,
    MOST_RESERVE = 2 << 20,
    // What it leaves free on a segment, where that costs only addresses.
    LEAST_SEGMENT_RESERVE = 2 << 20,
    MOST_SEGMENT_RESERVE = 64 << 20,
    // ThreadSanitizer keeps a stack of its own, which this much of a chain may half fill.
    RACE_CHECKED_LENGTH = 1 << 20,
};

// The first and the last of the checkpoints that the thread is inside, or zeros. A longjmp or a switch of fibres leaves
// them out of date, so they are never followed, and never reason enough to leave a stack.
typedef struct {
    uintptr_t first, last;
} Chain;

HF_THREAD_LOCAL uintptr_t hf_checked_stack_low;
static HF_THREAD_LOCAL Chain chain;

// The steps that the current chain has made on the thread's own stack.
typedef struct {
    uintptr_t chain_start, recorded_from;
    size_t short_total;
    size_t longest;
    uintptr_t longest_end;
    size_t repeated; // the second longest: one deep call does not foretell another, but two do
} Steps;

// What a thread gets with its first long chain.
typedef struct {
    HfStackBounds own;
    HfSegments segments;
    Steps steps;
} Stacks;

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

// Each thread's stacks

static pthread_key_t stacks_key;
static bool has_stacks_key;

static void free_stacks(void *stacks) {
    hf_segments_free(&((Stacks *)stacks)->segments);
    munmap(stacks, sizeof(Stacks));
}

__attribute__((constructor(101))) static void create_stacks_key(void) {
    has_stacks_key = pthread_key_create(&stacks_key, free_stacks) == 0;
}

// Null if there is no memory.
static Stacks *thread_stacks(void) {
    if (!has_stacks_key) return NULL;
    Stacks *stacks = pthread_getspecific(stacks_key);
    if (stacks) return stacks;
    stacks = hf_try_map(sizeof *stacks);
    if (!stacks) return NULL;
    stacks->own = hf_stack_bounds();
    if (stacks->own.high && pthread_setspecific(stacks_key, stacks) == 0) return stacks;
    free_stacks(stacks);
    return NULL;
}

// Whether a chain must leave its stack

static void record_step(Steps *steps, uintptr_t start, uintptr_t end) {
    size_t step = start - end;
    if (step <= SHORT_STEP) steps->short_total += step;
    if (start <= steps->longest_end) steps->repeated = larger(steps->repeated, smaller(step, steps->longest));
    if (step <= steps->longest) return;
    steps->longest = step;
    steps->longest_end = end;
}

// What a chain did before it became long counts as one step.
static void record_steps(Steps *steps, Chain outer, uintptr_t here) {
    if (outer.first != steps->chain_start || outer.last > steps->recorded_from) {
        *steps = (Steps){.chain_start = outer.first, .recorded_from = here};
        record_step(steps, outer.first, outer.last);
    }
    record_step(steps, outer.last, here);
}

// An eighth of a stack of ordinary size, and a quarter of a small one.
static size_t reserve_after(size_t used) {
    size_t reserve = larger(used / 7, smaller(used / 3, USUAL_RESERVE));
    return smaller(larger(reserve, LEAST_RESERVE), MOST_RESERVE);
}

typedef struct {
    uintptr_t lowest;
    bool found;
} CheckpointSearch;

static _Unwind_Reason_Code look_for_checkpoint(struct _Unwind_Context *context, void *argument) {
    CheckpointSearch *search = argument;
    bool is_checkpoint = _Unwind_GetRegionStart(context) == (uintptr_t)hf_send_at_checkpoint;
    search->found = is_checkpoint && _Unwind_GetCFA(context) >= search->lowest;
    return search->found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

// Whether the chain really has `length` bytes of frames above `here`. Fibres whose stacks are arrays on the thread's
// own can look like one chain. Short steps cannot be faked in that way, and the unwinder settles the rest.
static bool chain_is_real(Steps *steps, Chain outer, uintptr_t here, size_t length) {
    bool mostly_known = steps->short_total >= length;
    if (mostly_known && outer.last - here <= SHORT_STEP) return true;
    CheckpointSearch search = {.lowest = mostly_known ? here + CHECKPOINT_SPACING : here + length};
    _Unwind_Backtrace(look_for_checkpoint, &search);
    if (search.found) steps->short_total = larger(steps->short_total, length);
    return search.found;
}

static bool must_leave_own_stack(Stacks *stacks, Chain outer, uintptr_t here) {
    size_t length = outer.first - here;
    if (hf_checkers.races && smaller(length, stacks->steps.short_total) > RACE_CHECKED_LENGTH) return true;
    size_t needed = reserve_after(stacks->own.high - here) + stacks->steps.repeated;
    size_t room = hf_stack_room(&stacks->own, here, needed);
    if (room >= needed) return false;
    // A chain that began near the end may have half of what was left.
    return length >= room && chain_is_real(&stacks->steps, outer, here, room);
}

// A chain fills the upper half of a segment. The lower half gives every -dealloc what the thread itself was given.
static size_t segment_size(const Stacks *stacks) {
    size_t reserve = smaller(stacks->own.high - stacks->own.usable, MOST_SEGMENT_RESERVE);
    reserve = larger(reserve, larger(LEAST_SEGMENT_RESERVE, 4 * stacks->steps.repeated));
    return 2 * reserve;
}

static bool must_leave_segment(const HfSegment *segment, uintptr_t here) {
    size_t used = (uintptr_t)segment - here;
    return used > (hf_checkers.races ? RACE_CHECKED_LENGTH : hf_segment_size(segment) / 2);
}

// For a thread that has no memory to spare, and so no segment to go to. A message is better than a fault.
static void stop_if_stack_ends(uintptr_t here) {
    HfStackBounds below = {.high = here, .usable = here};
    if (hf_stack_room(&below, here, LEAST_RESERVE) < LEAST_RESERVE) hf_out_of_memory(sizeof(Stacks));
}

typedef struct {
    Stacks *stacks; // null if the chain stays where it is
    HfSegment *from;
} Move;

static Move plan_move(Chain outer, uintptr_t here) {
    Stacks *stacks = thread_stacks();
    if (!stacks) {
        stop_if_stack_ends(here);
        return (Move){0};
    }
    HfSegment *segment = hf_segment_at(&stacks->segments, here);
    if (segment) return (Move){must_leave_segment(segment, here) ? stacks : NULL, segment};
    if (!hf_stack_holds(&stacks->own, here)) return (Move){0};
    if (outer.first >= stacks->own.high) {
        chain.first = here; // the outer checkpoints are those of another stack
        return (Move){0};
    }
    record_steps(&stacks->steps, outer, here);
    return (Move){must_leave_own_stack(stacks, outer, here) ? stacks : NULL, NULL};
}

// Checkpoints

// False if the message is still to be sent. Out of line, to keep the frame of a checkpoint small.
static HF_NOINLINE bool send_elsewhere_if_needed(id object, SEL selector, Chain outer, uintptr_t here) {
    int saved_errno = errno;
    Move move = plan_move(outer, here);
    errno = saved_errno;
    if (!move.stacks) return false;

    size_t size = move.from ? hf_segment_size(move.from) : segment_size(move.stacks);
    hf_checked_stack_low = 0;
    chain = (Chain){0};
    hf_send_on_segment(&move.stacks->segments, move.from, size, object, selector);
    return true;
}

// Out of line, so that it finds the variable afresh: a fibre may have moved to another thread during the message.
static HF_NOINLINE void leave_checkpoint(const Chain *outer) { chain = *outer; }

HF_NOINLINE void hf_send_at_checkpoint(id object, SEL selector) {
    const Chain outer HF_ON_EXIT(leave_checkpoint) = chain;
    uintptr_t here = hf_stack_pointer();
    bool is_nested = here < outer.last;
    chain = (Chain){is_nested ? outer.first : here, here};
    hf_checked_stack_low = here - CHECKPOINT_SPACING;

    // The last step does not count, because a signal may have made it.
    bool is_long = is_nested && outer.first - outer.last >= LONG_CHAIN;
    if (is_long && send_elsewhere_if_needed(object, selector, outer, here)) return;
    hf_send(object, selector);
}
