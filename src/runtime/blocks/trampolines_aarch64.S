// The pattern that imp.c copies. It turns (self, _cmd, ...) into (block, self, ...) and jumps to the block's function.
#include "base/assembly.h"
#include "blocks/trampolines.h"

.section .rodata
.p2align 3
.globl hf_trampoline_pattern, hf_trampoline_pattern_stret
.hidden hf_trampoline_pattern, hf_trampoline_pattern_stret
hf_trampoline_pattern:
hf_trampoline_pattern_stret: // the address of a result has a register of its own
0:  LANDING_PAD
    mov x1, x0
    ldr x0, 1f
    ldr x0, [x0]
    ldr x16, [x0, #HF_BLOCK_INVOKE_OFFSET]
    br x16
    .org 0b + HF_TRAMPOLINE_CODE_SIZE
1:
