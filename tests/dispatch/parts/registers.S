// The two ends of a call, written out so that no compiler decides which registers matter. ../registers_mrc.m describes
// the buffers. `wide` is 0 for 16-byte vectors, 1 for AVX or SVE, and 2 for AVX-512.
#define STACK 80
#define PREDICATES 128
#define VECTORS 256

.macro function name
    .globl \name
    .type \name, %function
\name:
.endm

    .text
#ifdef __x86_64__

.macro move instruction, register, place, loading
    .if \loading
    \instruction \place, %\register
    .else
    \instruction %\register, \place
    .endif
.endm

.macro transfer buffer, loading
    .set at, 0
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    move mov, \register, \buffer+at(%rip), \loading
    .set at, at + 8
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    cmpl $1, wide(%rip)
    je 1f
    ja 2f
    move movups, xmm\n, \buffer+VECTORS+256*\n(%rip), \loading
    jmp 3f
1:  move vmovups, ymm\n, \buffer+VECTORS+256*\n(%rip), \loading
    jmp 3f
2:  move vmovups, zmm\n, \buffer+VECTORS+256*\n(%rip), \loading
3:
    .endr
.endm

function call_with_registers
    push %rbp
    mov %rsp, %rbp
    mov %rdi, %r11
    push sent+STACK+8(%rip)
    push sent+STACK(%rip)
    transfer sent, 1
    call *%r11
    leave
    ret

function record_registers
    transfer received, 0
    movups 8(%rsp), %xmm0
    movups %xmm0, received+STACK(%rip)
    ret

function spoil_registers
    transfer rubbish, 1
    ret

#else

    .arch armv8.2-a+sve
.macro transfer buffer, instruction
    adrp x9, \buffer
    add x9, x9, :lo12:\buffer
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8
    \instruction x\n, [x9, 8*\n]
    .endr
    adrp x10, wide
    ldr w10, [x10, :lo12:wide]
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    add x11, x9, VECTORS+256*\n
    \instruction q\n, [x11]
    cbz w10, 1f
    \instruction z\n, [x11]
    .if \n < 4
    add x11, x9, PREDICATES+32*\n
    \instruction p\n, [x11]
    .endif
1:
    .endr
.endm

function call_with_registers
    stp x29, x30, [sp, -16]!
    mov x29, sp
    mov x16, x0
    transfer sent, ldr
    ldp x10, x11, [x9, STACK]
    stp x10, x11, [sp, -16]!
    blr x16
    mov sp, x29
    ldp x29, x30, [sp], 16
    ret

function record_registers
    transfer received, str
    ldp x10, x11, [sp]
    stp x10, x11, [x9, STACK]
    ret

function spoil_registers
    transfer rubbish, ldr
    ret

#endif
    .section .note.GNU-stack, "", %progbits
