// See registers.h.
#include "base/assembly.h"
#include "exception/registers.h"

#define FRAME (HF_REGISTER_COUNT * 8 + 8)

// Calls `target` with the caller's registers and the first argument.
.macro WITH_REGISTERS name, target
FUNCTION \name
    sub $FRAME, %rsp
    .cfi_adjust_cfa_offset FRAME
    lea FRAME + 8(%rsp), %rax
    mov FRAME(%rsp), %rcx
    mov %rax, HF_SP * 8(%rsp)
    mov %rcx, HF_PC * 8(%rsp)
    mov %rbx, 16(%rsp)
    mov %rbp, 24(%rsp)
    mov %r12, 32(%rsp)
    mov %r13, 40(%rsp)
    mov %r14, 48(%rsp)
    mov %r15, 56(%rsp)
    mov %rdi, %rsi
    mov %rsp, %rdi
    call \target
    add $FRAME, %rsp
    .cfi_adjust_cfa_offset -FRAME
    ret
END \name
.endm

WITH_REGISTERS objc_exception_throw, hf_throw_from
WITH_REGISTERS objc_exception_rethrow, hf_rethrow_from
WITH_REGISTERS objc_terminate, hf_terminate_from
WITH_REGISTERS objc_begin_catch, hf_begin_catch_from

FUNCTION objc_end_catch
    lea 8(%rsp), %rdi
    jmp hf_end_catch_from
END objc_end_catch

HIDDEN_FUNCTION hf_land
    .cfi_undefined %rip
    mov %rdi, %rax
    mov HF_PC * 8(%rdx), %rcx
    mov HF_SP * 8(%rdx), %rdi
    ANNOUNCE_LANDING "8@%rdi 8@%rcx"
    mov 16(%rdx), %rbx
    mov 24(%rdx), %rbp
    mov 32(%rdx), %r12
    mov 40(%rdx), %r13
    mov 48(%rdx), %r14
    mov 56(%rdx), %r15
    mov %rdi, %rsp // last, since a signal may now overwrite the record
    mov %rsi, %rdx
    jmp *%rcx
END hf_land

HIDDEN_FUNCTION hf_has_shadow_stack
    xor %eax, %eax
    rdsspq %rax // does nothing without one
    test %rax, %rax
    setnz %al
    ret
END hf_has_shadow_stack
