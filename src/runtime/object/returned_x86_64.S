// See returned.h.
#include "base/assembly.h"

HIDDEN_FUNCTION hf_return_to_unusual_site
    mov (%rsp), %rdx
    lea 8(%rsp), %rcx
    mov %rbp, %r8
    jmp hf_return_to_caller
END hf_return_to_unusual_site
