// The registers that a call preserves, which are all that a landing pad can rely on. The assembly shares this order.
#pragma once

#ifdef __x86_64__
#define HF_REGISTER_COUNT 8 // sp, pc, rbx, rbp, r12 to r15
#else
#define HF_REGISTER_COUNT 21 // sp, pc, x19 to x29, d8 to d15
#endif
#define HF_SP 0
#define HF_PC 1 // a return address

#ifdef __ASSEMBLER__
// clang-format off
// gdb follows an exception, as `next` must, by the SystemTap probe that libgcc passes just before it lands. This makes
// the same probe. `arguments` names the registers with the pad's stack pointer and address.
.macro ANNOUNCE_LANDING arguments
1:  nop
    .pushsection .note.stapsdt, "", %note
    .balign 4
    .long 8, 3f - 2f, 3 // name size, description size, NT_STAPSDT
    .asciz "stapsdt"
2:  .quad 1b, _.stapsdt.base, 0
    .asciz "libgcc", "unwind", "\arguments"
3:  .balign 4
    .popsection
    .pushsection .stapsdt.base, "aG", %progbits, .stapsdt.base, comdat
    .weak _.stapsdt.base
    .hidden _.stapsdt.base
_.stapsdt.base:
    .byte 0
    .popsection
.endm
// clang-format on
#else
#include "base/compiler.h"
#include <objc/runtime.h>

typedef struct {
    uintptr_t values[HF_REGISTER_COUNT];
} HfRegisters;

// The place in HfRegisters for a DWARF register number, or -1.
HF_INLINE int hf_register_index(uintptr_t number) {
#ifdef __x86_64__
    static const int8_t indices[] = {-1, -1, -1, 2, -1, -1, 3, HF_SP, -1, -1, -1, -1, 4, 5, 6, 7, HF_PC};
    return number < sizeof indices ? indices[number] : -1;
#else
    if (number >= 19 && number <= 29) return (int)number - 19 + 2;
    if (number >= 72 && number <= 79) return (int)number - 72 + 13;
    return number == 31 ? HF_SP : number == 30 ? HF_PC : -1;
#endif
}

// The unwinder's own functions also save the registers in which a landing pad gets its values. No pad expects those to
// be restored.
HF_INLINE bool hf_register_is_for_pad(uintptr_t number) {
#ifdef __x86_64__
    return number < 2;
#else
    return number < 4;
#endif
}

// The entry points of the same names call these with their caller's registers or stack pointer.
__attribute__((noreturn)) void hf_throw_from(const HfRegisters *caller, id object);
__attribute__((noreturn)) void hf_rethrow_from(const HfRegisters *caller);
__attribute__((noreturn)) void hf_terminate_from(const HfRegisters *caller);
id hf_begin_catch_from(const HfRegisters *caller, void *exception);
void hf_end_catch_from(uintptr_t stack_pointer);

// Loads the registers and jumps to the pc among them, with the two values that a landing pad expects.
__attribute__((noreturn)) void hf_land(void *exception, intptr_t selector, const HfRegisters *registers);

// Whether the CPU keeps a second stack of return addresses, which hf_land would leave out of step.
bool hf_has_shadow_stack(void);
#endif
