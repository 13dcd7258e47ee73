// Keeps a long chain of deallocations, each inside the last, from overflowing the stack.
//
// Each thread has a window of stack addresses in which a deallocation simply runs. One that starts outside it moves the
// window there. If that happens again before it returns, the chain has used a whole window, and it goes on in a new
// segment of stack. So the runtime never needs to know how large the thread's own stack is.
#pragma once
#include "dispatch/lookup.h"

typedef struct {
    uintptr_t floor;
    size_t size;
} HfStackWindow;

HF_HIDDEN extern HF_THREAD_LOCAL HfStackWindow hf_stack_window;

HF_INLINE uintptr_t hf_stack_pointer(void) {
    uintptr_t pointer;
#ifdef __x86_64__
    __asm__("mov %%rsp, %0" : "=r"(pointer));
#else
    __asm__("mov %0, sp" : "=r"(pointer));
#endif
    return pointer;
}

void hf_send_outside_window(id object, SEL selector);

HF_INLINE bool hf_in_stack_window(void) {
    return hf_likely(hf_stack_pointer() - hf_stack_window.floor < hf_stack_window.size);
}

// For the messages that can start a chain of deallocations.
HF_INLINE void hf_send_nested(id object, SEL selector) {
    if (hf_in_stack_window())
        hf_send(object, selector);
    else
        hf_send_outside_window(object, selector);
}

// In the assembly: sends the message with the stack pointer at `top`. Exceptions and backtraces pass through it.
HF_HIDDEN void hf_send_on_stack(id object, SEL selector, void *top);
