// Walking up the stack by the tables in .eh_frame.
//
// This knows only the rules that compilers give ordinary functions, which makes it several times faster than the
// system's unwinder. It remembers nothing between calls, so unloading an image cannot leave it out of date.
#pragma once
#include "exception/registers.h"

// Where a frame keeps its caller's registers, at one point in its function.
typedef struct {
    int32_t base; // a register, which with the offset gives the caller's stack pointer
    int32_t offset;
    int32_t saved[HF_REGISTER_COUNT]; // relative to the caller's stack pointer; 0 for a register left alone
} HfFrameRules;

typedef struct {
    uintptr_t function;
    const void *personality;
    const uint8_t *table;    // the personality's own data, or null
    size_t pushed_arguments; // bytes that a landing pad expects to have been popped
    bool outermost;
    HfFrameRules rules;
} HfFrame;

// Describes the frame that a call returns to. False if it has no tables or has unusual rules, as do signal frames and
// those that sign their return addresses.
bool hf_frame_describe(uintptr_t return_address, HfFrame *frame);

// The caller's stack pointer, which DWARF calls the canonical frame address.
HF_INLINE uintptr_t hf_frame_top(const HfFrame *frame, const HfRegisters *registers) {
    return registers->values[frame->rules.base] + (uintptr_t)(intptr_t)frame->rules.offset;
}

// Turns the frame's registers into its caller's.
void hf_frame_leave(const HfFrame *frame, HfRegisters *registers);
