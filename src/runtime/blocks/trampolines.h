// A trampoline is a copy of a pattern of code, followed by the address of the variable that holds its block.
#pragma once

#define HF_TRAMPOLINE_CODE_SIZE 24
#define HF_BLOCK_INVOKE_OFFSET 16

#ifndef __ASSEMBLER__
#include "base/compiler.h"

HF_HIDDEN extern const char hf_trampoline_pattern[HF_TRAMPOLINE_CODE_SIZE];
// For blocks that return a structure in memory.
HF_HIDDEN extern const char hf_trampoline_pattern_stret[HF_TRAMPOLINE_CODE_SIZE];
#endif
