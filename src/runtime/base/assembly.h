// What every assembly file needs. Including it marks the object file as having no executable stack and as having a
// landing pad (CET or BTI) at each indirect branch target.
#pragma once
// clang-format off

#ifdef __x86_64__
#define LANDING_PAD endbr64
#define FEATURE_PROPERTY 0xc0000002 // GNU_PROPERTY_X86_FEATURE_1_AND
#define FEATURES 3                  // indirect branch tracking, shadow stack
#else
#define LANDING_PAD hint 34         // bti c
#define FEATURE_PROPERTY 0xc0000000 // GNU_PROPERTY_AARCH64_FEATURE_1_AND
#define FEATURES 1                  // branch target identification
#endif

.macro FUNCTION name, alignment=4
    .text
    .globl \name
    .type \name, %function
    .p2align \alignment
\name:
    .cfi_startproc
    LANDING_PAD
.endm

.macro HIDDEN_FUNCTION name
    .hidden \name
    FUNCTION \name
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

.section .note.GNU-stack, "", %progbits

.section .note.gnu.property, "a"
.p2align 3
.long 4, 16, 5 // name size, description size, NT_GNU_PROPERTY_TYPE_0
.asciz "GNU"
.long FEATURE_PROPERTY, 4, FEATURES, 0

.text
