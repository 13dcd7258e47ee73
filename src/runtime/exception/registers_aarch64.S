// See registers.h.
#include "base/assembly.h"
#include "exception/registers.h"

#define FRAME (16 + HF_REGISTER_COUNT * 8 + 8)

.macro MOVE_PRESERVED pair, single, base
    \pair x19, x20, [\base, #16]
    \pair x21, x22, [\base, #32]
    \pair x23, x24, [\base, #48]
    \pair x25, x26, [\base, #64]
    \pair x27, x28, [\base, #80]
    \single x29, [\base, #96]
    \pair d8, d9, [\base, #104]
    \pair d10, d11, [\base, #120]
    \pair d12, d13, [\base, #136]
    \pair d14, d15, [\base, #152]
.endm

// Calls `target` with the caller's registers and the first argument.
.macro WITH_REGISTERS name, target
FUNCTION \name
    mov x2, sp
    stp x29, x30, [sp, #-FRAME]!
    .cfi_adjust_cfa_offset FRAME
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x1, x0
    add x0, sp, #16
    stp x2, x30, [x0, #HF_SP * 8]
    MOVE_PRESERVED stp, str, x0
    mov x29, sp
    bl \target
    ldp x29, x30, [sp], #FRAME
    .cfi_adjust_cfa_offset -FRAME
    .cfi_restore x29
    .cfi_restore x30
    ret
END \name
.endm

WITH_REGISTERS objc_exception_throw, hf_throw_from
WITH_REGISTERS objc_exception_rethrow, hf_rethrow_from
WITH_REGISTERS objc_terminate, hf_terminate_from
WITH_REGISTERS objc_begin_catch, hf_begin_catch_from

FUNCTION objc_end_catch
    mov x0, sp
    b hf_end_catch_from
END objc_end_catch

HIDDEN_FUNCTION hf_land
    .cfi_undefined x30
    ldp x3, x4, [x2, #HF_SP * 8]
    ANNOUNCE_LANDING "8@x3 8@x4"
    MOVE_PRESERVED ldp, ldr, x2
    mov sp, x3 // last, since a signal may now overwrite the record
    br x4
END hf_land

HIDDEN_FUNCTION hf_has_shadow_stack
    mov x16, #1
    hint 40 // chkfeat x16 clears the bit if the guarded control stack is on
    eor x0, x16, #1
    ret
END hf_has_shadow_stack
