#include "count/stack.h"
#include "base/memory.h"
#include "dispatch/lookup.h"
#include <sys/mman.h>

HF_THREAD_LOCAL HfStackWindow hf_stack_window;

enum { WINDOW_BELOW = 16 << 10, WINDOW_ABOVE = 8 << 10 };

// From the top of a segment down: its window, room for the -dealloc that starts at the window's floor, and a guard.
enum { SEGMENT_WINDOW = 2 << 20, SEGMENT_GUARD = 64 << 10, SEGMENT_SIZE = 2 * SEGMENT_WINDOW + SEGMENT_GUARD };

static HF_THREAD_LOCAL bool window_in_use;
static HF_THREAD_LOCAL char *spare_segment;

static void free_spare_segment(void) {
    if (spare_segment) munmap(spare_segment, SEGMENT_SIZE);
    spare_segment = NULL;
}

static char *take_segment(void) {
    char *segment = spare_segment;
    spare_segment = NULL;
    if (segment) return segment;
    segment = hf_try_map(SEGMENT_SIZE);
    if (!segment || mprotect(segment, SEGMENT_GUARD, PROT_NONE)) hf_out_of_memory(SEGMENT_SIZE);
    return segment;
}

typedef struct {
    char *segment;
    HfStackWindow outer_window;
} Excursion;

static void end_excursion(const Excursion *excursion) {
    hf_stack_window = excursion->outer_window;
    free_spare_segment();
    spare_segment = excursion->segment;
    if (hf_thread_is_exiting())
        free_spare_segment();
    else
        hf_thread_on_exit(HF_EXIT_STACK, free_spare_segment);
}

static HF_NOINLINE void send_on_new_segment(id object, SEL selector) {
    char *segment = take_segment(), *top = segment + SEGMENT_SIZE;
    const Excursion excursion HF_ON_EXIT(end_excursion) = {segment, hf_stack_window};
    const HfCheckedStack checked HF_ON_EXIT(hf_announce_stack_left) = hf_announce_stack(segment, top);
    hf_stack_window = (HfStackWindow){(uintptr_t)top - SEGMENT_WINDOW, SEGMENT_WINDOW};
    hf_send_on_stack(object, selector, top);
}

static void leave_window(const bool *unused) {
    (void)unused;
    window_in_use = false;
}

void hf_send_outside_window(id object, SEL selector) {
    if (window_in_use) {
        send_on_new_segment(object, selector);
        return;
    }
    const bool in_use HF_ON_EXIT(leave_window) = window_in_use = true;
    hf_stack_window = (HfStackWindow){hf_stack_pointer() - WINDOW_BELOW, WINDOW_BELOW + WINDOW_ABOVE};
    hf_send(object, selector);
}
