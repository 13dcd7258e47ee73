// Retaining a block that is on the stack.
//
// On Apple's runtime that does nothing, and code that keeps a block copies it. libobjc2 answers with a copy on the
// heap, and GNUstep's libraries keep blocks that way. ARC code must never get the copy: the optimiser takes the result
// of a retain to be its argument, so it would release the original and leak the copy.
#pragma once

void hf_stack_blocks_start(void);
