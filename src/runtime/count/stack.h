// Keeps a long chain of deallocations, each inside the last, from overflowing the stack.
//
// A deallocation that starts near the thread's latest checkpoint simply runs. One that starts elsewhere makes a new
// checkpoint, so a chain passes one every few KB on its way down. Only a chain that is about to reach the end of its
// thread's own stack goes on in a segment: a stack that the runtime maps. On a fibre's or a signal handler's stack,
// whose end is unknown, a chain stays where it is.
#pragma once
#include "dispatch/lookup.h"

// The addresses that count as near a checkpoint: this many, from a little way below it.
enum { HF_CHECKED_STACK_SIZE = 8 << 10 };
HF_HIDDEN extern HF_THREAD_LOCAL uintptr_t hf_checked_stack_low;

HF_INLINE uintptr_t hf_stack_pointer(void) {
    uintptr_t pointer;
#ifdef __x86_64__
    __asm__("mov %%rsp, %0" : "=r"(pointer));
#else
    __asm__("mov %0, sp" : "=r"(pointer));
#endif
    return pointer;
}

void hf_send_at_checkpoint(id object, SEL selector);

// For the messages that can start a chain of deallocations.
HF_INLINE void hf_send_nested(id object, SEL selector) {
    if (hf_likely(hf_stack_pointer() - hf_checked_stack_low < HF_CHECKED_STACK_SIZE))
        hf_send(object, selector);
    else
        hf_send_at_checkpoint(object, selector);
}
