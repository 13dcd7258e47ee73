// Walks the stack fast enough to do so at every retain, through code that has no frame pointers.
//
// libgcc's unwinder interprets a function's unwind table at every step. Here libdw does that once for each return
// address, and the outcome is cached as three offsets.
#pragma once
#include "inspector/base/borrowed.h"

#include <ucontext.h>

// How far below its stack pointer a function may keep values.
enum { RED_ZONE = 128 };

typedef struct {
    uintptr_t pc; // within the instruction that is running, which in an outer frame is the call
    uintptr_t sp, fp;
    uintptr_t link; // AArch64's link register, after a signal
} Registers;

HF_INLINE void registers_here(Registers *here) {
#ifdef __x86_64__
    __asm__ volatile("lea 0(%%rip), %%rax; mov %%rax, %0; mov %%rsp, %1; mov %%rbp, %2"
                     : "=m"(here->pc), "=m"(here->sp), "=m"(here->fp)
                     :
                     : "rax");
#else
    __asm__ volatile("adr %0, .; mov %1, sp; mov %2, x29" : "=&r"(here->pc), "=&r"(here->sp), "=&r"(here->fp));
#endif
    here->link = 0;
}

Registers registers_at_signal(const ucontext_t *context);

// The registers of the caller, just after it has called an address where there is no code.
Registers registers_before_call(Registers callee);

enum { MOST_FRAMES = 16 };

typedef enum {
    WHOLE_STACK,
    TOP_OF_STACK, // as far as the program's first source line
} Depth;

// Stores addresses in the stack's frames, innermost first, and returns how many. It leaves out the runtime's frames,
// and of each call into a library it keeps only the function that the program called.
size_t unwind(const Registers *start, uintptr_t addresses[MOST_FRAMES], Depth depth);
