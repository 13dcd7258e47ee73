// The patterns that imp.c copies. Each turns (self, _cmd, ...) into (block, self, ...) and jumps to the block's function.
#include "base/assembly.h"
#include "blocks/trampolines.h"

.macro PATTERN name, first, second
    .globl \name
    .hidden \name
\name:
0:  LANDING_PAD
    mov \first, \second
    mov 1f(%rip), \first
    mov (\first), \first
    jmp *HF_BLOCK_INVOKE_OFFSET(\first)
    .org 0b + HF_TRAMPOLINE_CODE_SIZE, 0xcc
1:
.endm

.section .rodata
PATTERN hf_trampoline_pattern, %rdi, %rsi
// The address of the result comes before the other arguments.
PATTERN hf_trampoline_pattern_stret, %rsi, %rdx
