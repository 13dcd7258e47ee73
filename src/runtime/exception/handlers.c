#include "exception/handlers.h"
#include "exception/frame.h"

HF_THREAD_LOCAL HfHandler *hf_newest_handler;

// The unwinder gives each frame's bottom, which is the top of the one before.
static _Unwind_Reason_Code find_top(struct _Unwind_Context *context, void *argument) {
    HfFrameSpan *span = argument;
    uintptr_t bottom = _Unwind_GetCFA(context);
    if (bottom <= span->bottom) return _URC_NO_REASON;
    span->top = bottom;
    return _URC_END_OF_STACK;
}

HfFrameSpan hf_frame_span(const HfRegisters *registers) {
    HfFrameSpan span = {.bottom = registers->values[HF_SP], .top = UINTPTR_MAX};
    HfFrame frame;
    if (hf_frame_describe(registers->values[HF_PC], &frame))
        span.top = hf_frame_top(&frame, registers);
    else
        _Unwind_Backtrace(find_top, &span);
    return span;
}

// The link to the handler whose frame ends closest above the address, and the newest of several in that frame. No other
// stack can lie between an address and a frame above it on its own.
static HfHandler **closest_above(uintptr_t address) {
    HfHandler **closest = NULL;
    for (HfHandler **link = &hf_newest_handler; *link; link = &(*link)->older) {
        const HfFrameSpan *frame = &(*link)->frame;
        if (frame->top < address) continue;
        if (frame->bottom <= address) return link;
        if (!closest || frame->top < (*closest)->frame.top) closest = link;
    }
    // A program that makes the calls itself may have begun the handler in a function that has since returned.
    return closest ? closest : &hf_newest_handler;
}

// A frame whose top is the stack pointer has been left.
HfHandler *hf_handler_around(uintptr_t stack_pointer) { return *closest_above(stack_pointer + 1); }

// Here such a frame counts, because a function may end with a jump to objc_end_catch.
HfHandler *hf_handler_remove(uintptr_t stack_pointer) {
    HfHandler **link = closest_above(stack_pointer);
    HfHandler *handler = *link;
    if (handler) *link = handler->older;
    return handler;
}
