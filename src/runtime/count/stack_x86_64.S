// See stack_segment.c.
#include "base/assembly.h"

HIDDEN_FUNCTION hf_send_on_stack
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call hf_send
    leave
    .cfi_def_cfa %rsp, 8
    ret
END hf_send_on_stack
