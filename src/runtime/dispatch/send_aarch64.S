// Message sends for AArch64. Each probes the cache of dispatch/cache.h and jumps to the method with x0 to x8 and the
// vector registers as they came. Jumps go through x17, which a `bti c` landing pad accepts.
//
// Ordering: the mask is loaded with acquire, so the table is at least as new. The table's contents are reached through
// its address. A key is loaded with acquire, so the value that was stored before it is seen. So is the
// value, which can change in place: a jump does not order the method's own loads after it.
#include "base/assembly.h"
#include "model/offsets.h"

.arch_extension sve

// With a class in x16, jumps to its method for the selector in x1. With `super`, x0 points at the receiver.
.macro DISPATCH handler, super=0
    ldr x9, [x1]
    add x10, x16, #HF_CACHE_MASK_OFFSET
    ldar w10, [x10]
    ldr x11, [x16, #HF_CACHE_OFFSET]
    and x10, x10, x9
    add x11, x11, x10
1:  ldar x12, [x11]
    cmp x12, x9
    b.ne 2f
    add x11, x11, #HF_ENTRY_VALUE_OFFSET
    ldar x17, [x11]
.if \super
    ldr x0, [x0]
.endif
    br x17
2:  add x11, x11, #HF_ENTRY_SIZE
    cbnz x12, 1b
3:  GO_TO_HANDLER \handler
.endm

.macro GO_TO_HANDLER handler
    adrp x17, \handler
    add x17, x17, :lo12:\handler
    b call_handler
.endm

// The address of a large result has its own register, x8, so one function serves every kind of result.
.macro ALIAS name, target
    .globl \name
    .type \name, %function
    .set \name, \target
.endm

FUNCTION objc_msgSend, 6
    ands x9, x0, #HF_TAG_MASK
    b.ne 5f
    cbz x0, hf_return_zero
    ldr x16, [x0]
4:  DISPATCH hf_missed_send
5:  adrp x16, hf_tagged_classes
    add x16, x16, :lo12:hf_tagged_classes
    ldr x16, [x16, x9, lsl #3]
    cbnz x16, 4b
    b 3b
END objc_msgSend

ALIAS objc_msgSend_stret, objc_msgSend
ALIAS objc_msgSend_fpret, objc_msgSend
ALIAS objc_msgSend_fp2ret, objc_msgSend
ALIAS hf_send, objc_msgSend
.hidden hf_send

HIDDEN_FUNCTION hf_return_zero
    mov x0, #0
    mov x1, #0
    movi v0.2d, #0
    movi v1.2d, #0
    movi v2.2d, #0
    movi v3.2d, #0
    ret
END hf_return_zero

FUNCTION objc_msgSendSuper
    ldr x16, [x0, #HF_SUPER_CLASS_OFFSET]
    DISPATCH hf_missed_super_send, 1
END objc_msgSendSuper

FUNCTION objc_msgSendSuper2
    ldr x16, [x0, #HF_SUPER_CLASS_OFFSET]
    ldr x16, [x16, #HF_SUPERCLASS_OFFSET]
    DISPATCH hf_missed_super2_send, 1
END objc_msgSendSuper2

ALIAS objc_msgSendSuper_stret, objc_msgSendSuper
ALIAS objc_msgSendSuper2_stret, objc_msgSendSuper2

FUNCTION _objc_msgForward
    GO_TO_HANDLER hf_forward_message
END _objc_msgForward

ALIAS _objc_msgForward_stret, _objc_msgForward

// A Method stands where the selector would.
FUNCTION method_invoke
    GO_TO_HANDLER hf_prepare_invoke
END method_invoke

ALIAS method_invoke_stret, method_invoke

.macro MOVE_ARGUMENTS pair, single
    \pair x0, x1, [x29, #16]
    \pair x2, x3, [x29, #32]
    \pair x4, x5, [x29, #48]
    \pair x6, x7, [x29, #64]
    \single x8, [x29, #80]
.endm

.macro MOVE_VECTORS pair
    \pair q0, q1, [sp]
    \pair q2, q3, [sp, #32]
    \pair q4, q5, [sp, #64]
    \pair q6, q7, [sp, #96]
.endm

// A method that takes SVE arguments must also keep z8 to z23 and p4 to p15, which ordinary C code does not.
.macro MOVE_SCALABLE_VECTORS move
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \move p\n, [sp, #\n, mul vl]
.endr
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
    \move z\n, [sp, #(2 + \n), mul vl]
.endr
.endm

// Calls the handler in x17 with the address of the saved arguments, and jumps to the IMP that it returns.
.type call_handler, %function
.p2align 4
call_handler:
    .cfi_startproc
    stp x29, x30, [sp, #-96]!
    .cfi_def_cfa_offset 96
    .cfi_offset x29, -96
    .cfi_offset x30, -88
    mov x29, sp
    .cfi_def_cfa_register x29
    MOVE_ARGUMENTS stp, str
    add x0, x29, #16
    adrp x16, hf_wide_vectors
    ldr w16, [x16, :lo12:hf_wide_vectors]
    cbnz w16, 2f

    sub sp, sp, #128
    MOVE_VECTORS stp
    blr x17
    MOVE_VECTORS ldp

1:  mov x17, x0
    MOVE_ARGUMENTS ldp, ldr
    .cfi_remember_state
    mov sp, x29
    ldp x29, x30, [sp], #96
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    br x17
    .cfi_restore_state

2:  addvl sp, sp, #-26
    MOVE_SCALABLE_VECTORS str
    blr x17
    MOVE_SCALABLE_VECTORS ldr
    b 1b
END call_handler
