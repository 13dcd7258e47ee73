// Message sends for x86-64. Each probes the cache of dispatch/cache.h and jumps to the method with every argument
// register as it came, rax included, which leaves r10 and r11 to work with. The CPU keeps loads in order.
#include "base/assembly.h"
#include "model/offsets.h"

// With a class in r10, leaves its entry for the selector in r11, or goes to `elsewhere` if that is not at its home.
.macro PROBE selector, elsewhere
    mov (\selector), %r11d
    and HF_CACHE_MASK_OFFSET(%r10), %r11d
    add HF_CACHE_OFFSET(%r10), %r11
    mov (\selector), %r10
    cmp (%r11), %r10
    jne \elsewhere
.endm

// Goes on from a failed PROBE. `skipped` is the size of the arguments before the receiver.
.macro PROBE_FURTHER handler, skipped
1:  cmpq $0, (%r11)
    je 2f
    add $HF_ENTRY_SIZE, %r11
    cmp (%r11), %r10
    jne 1b
    jmp 3f
2:  lea \handler(%rip), %r11
    mov $\skipped, %r10d
    jmp call_handler
3:
.endm

.macro SEND name, receiver, receiver_byte, selector, skipped, on_nil
FUNCTION \name, 6
    test $HF_TAG_MASK, \receiver_byte
    jnz .L\name\()_tagged
    test \receiver, \receiver
    jz \on_nil
    mov (\receiver), %r10
    PROBE \selector, .L\name\()_further
    jmp *HF_ENTRY_VALUE_OFFSET(%r11)

.L\name\()_further:
    PROBE_FURTHER hf_missed_send, \skipped
    jmp *HF_ENTRY_VALUE_OFFSET(%r11)

.L\name\()_tagged:
    mov \receiver, %r10
    and $HF_TAG_MASK, %r10d
    lea hf_tagged_classes(%rip), %r11
    mov (%r11, %r10, 8), %r10
    test %r10, %r10
    jz 2b
    PROBE \selector, .L\name\()_further
    jmp *HF_ENTRY_VALUE_OFFSET(%r11)
END \name
.endm

// The first argument is a struct objc_super *. With `climb`, it names the class whose superclass to start from.
.macro SEND_SUPER name, super, selector, skipped, handler, climb
FUNCTION \name, 6
    mov HF_SUPER_CLASS_OFFSET(\super), %r10
.if \climb
    mov HF_SUPERCLASS_OFFSET(%r10), %r10
.endif
    PROBE \selector, .L\name\()_further
    mov (\super), \super
    jmp *HF_ENTRY_VALUE_OFFSET(%r11)

.L\name\()_further:
    PROBE_FURTHER \handler, \skipped
    mov (\super), \super
    jmp *HF_ENTRY_VALUE_OFFSET(%r11)
END \name
.endm

SEND objc_msgSend, %rdi, %dil, %rsi, 0, hf_return_zero
SEND objc_msgSend_fpret, %rdi, %dil, %rsi, 0, return_long_double_zero
SEND objc_msgSend_fp2ret, %rdi, %dil, %rsi, 0, return_complex_long_double_zero
SEND objc_msgSend_stret, %rsi, %sil, %rdx, 8, return_result_address

.globl hf_send
.hidden hf_send
.type hf_send, %function
.set hf_send, objc_msgSend

SEND_SUPER objc_msgSendSuper, %rdi, %rsi, 0, hf_missed_super_send, 0
SEND_SUPER objc_msgSendSuper_stret, %rsi, %rdx, 8, hf_missed_super_send, 0
SEND_SUPER objc_msgSendSuper2, %rdi, %rsi, 0, hf_missed_super2_send, 1
SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, 8, hf_missed_super2_send, 1

HIDDEN_FUNCTION hf_return_zero
    jmp 1f
return_complex_long_double_zero:
    fldz
return_long_double_zero:
    fldz
1:  xor %eax, %eax
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    ret
return_result_address: // the caller has zeroed the result
    mov %rdi, %rax
    ret
END hf_return_zero

FUNCTION _objc_msgForward
    lea hf_forward_registers(%rip), %r11
    xor %r10d, %r10d
    jmp call_handler
END _objc_msgForward

FUNCTION _objc_msgForward_stret
    lea hf_forward_message(%rip), %r11
    mov $8, %r10d
    jmp call_handler
END _objc_msgForward_stret

// A Method stands where the selector would.
.macro INVOKE name, skipped
FUNCTION \name
    lea hf_prepare_invoke(%rip), %r11
    mov $\skipped, %r10d
    jmp call_handler
END \name
.endm

INVOKE method_invoke, 0
INVOKE method_invoke_stret, 8

#define VECTORS 64 // where they are saved, above the integer registers
#define FRAME_SIZE (VECTORS + 8 * 64)
#define STATE_YMM (1 << 2) // bits of XGETBV's result
#define STATE_ZMM (1 << 6)

.macro SAVE_VECTORS move, kind
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move %\kind\n, VECTORS + 64 * \n(%rsp)
.endr
.endm

.macro RESTORE_VECTORS move, kind
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move VECTORS + 64 * \n(%rsp), %\kind\n
.endr
.endm

.macro CALL_HANDLER_KEEPING move, kind
    SAVE_VECTORS \move, \kind
.ifnc \kind, xmm
    vzeroupper
.endif
    call *%r11
    RESTORE_VECTORS \move, \kind
.endm

// Calls the handler in r11 with the address, r10 bytes in, of the saved arguments, and jumps to the IMP that it returns.
// Vectors are saved only as wide as they are in use: touching the upper parts slows later SSE code on some CPUs.
.type call_handler, %function
.p2align 4
call_handler:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $FRAME_SIZE, %rsp
    and $-64, %rsp
    mov %rdi, 0(%rsp)
    mov %rsi, 8(%rsp)
    mov %rdx, 16(%rsp)
    mov %rcx, 24(%rsp)
    mov %r8, 32(%rsp)
    mov %r9, 40(%rsp)
    mov %rax, 48(%rsp)
    lea (%rsp, %r10), %rdi

    mov hf_wide_vectors(%rip), %ecx
    sub $1, %ecx
    js 1f
    xgetbv
    test $STATE_ZMM, %al
    jnz 4f
    test $STATE_YMM, %al
    jnz 3f
1:  CALL_HANDLER_KEEPING movaps, xmm

2:  mov %rax, %r11
    mov 0(%rsp), %rdi
    mov 8(%rsp), %rsi
    mov 16(%rsp), %rdx
    mov 24(%rsp), %rcx
    mov 32(%rsp), %r8
    mov 40(%rsp), %r9
    mov 48(%rsp), %rax
    .cfi_remember_state
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
    .cfi_restore_state

3:  CALL_HANDLER_KEEPING vmovaps, ymm
    jmp 2b
4:  CALL_HANDLER_KEEPING vmovaps, zmm
    jmp 2b
END call_handler
