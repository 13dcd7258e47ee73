// See returned.h.
#include "base/assembly.h"

HIDDEN_FUNCTION hf_return_to_unusual_site
    mov x2, x30
    mov x3, sp
    mov x4, x29
    b hf_return_to_caller
END hf_return_to_unusual_site
