// Each trampoline turns (self, _cmd, ...) into (block, self, ...) and jumps to the block's function.
#include "base/assembly.h"
#include "blocks/trampolines.h"

.section .text.trampolines, "ax", %progbits
.p2align HF_TRAMPOLINE_TABLE_LOG2
.globl hf_trampoline_table, hf_trampoline_table_stret
.hidden hf_trampoline_table, hf_trampoline_table_stret
hf_trampoline_table:
hf_trampoline_table_stret:
.rept HF_TRAMPOLINE_COUNT
0:  LANDING_PAD
    mov x1, x0
    ldr x0, 0b + HF_TRAMPOLINE_TABLE_SIZE
    ldr x0, [x0]
    ldr x16, [x0, #HF_BLOCK_INVOKE_OFFSET]
    br x16
    .balign HF_TRAMPOLINE_SIZE
.endr
