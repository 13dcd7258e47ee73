// Each trampoline turns (self, _cmd, ...) into (block, self, ...) and jumps to the block's function.
#include "base/assembly.h"
#include "blocks/trampolines.h"

.macro TABLE name, first, second
    .globl \name
    .hidden \name
    .p2align 12
\name:
.rept HF_TRAMPOLINE_COUNT
0:  LANDING_PAD
    mov \first, \second
    mov 0b + HF_TRAMPOLINE_TABLE_SIZE(%rip), \first
    mov (\first), \first
    jmp *HF_BLOCK_INVOKE_OFFSET(\first)
    .balign HF_TRAMPOLINE_SIZE, 0xcc
.endr
.endm

.section .text.trampolines, "ax", %progbits
TABLE hf_trampoline_table, %rdi, %rsi
// The address of the result comes before the other arguments.
TABLE hf_trampoline_table_stret, %rsi, %rdx
