// Trampolines, the functions that imp_implementationWithBlock hands out.
//
// A table of them is assembled into the runtime's own text. Each reads the word that lies one table size after itself,
// which points at the variable that holds its block. So a copy of the table works wherever a data area follows it, and
// can be made by mapping the same pages again.
#pragma once

// The size is a multiple of the largest page. On AArch64 the address of a result has a register of its own, so one
// table serves all blocks.
#ifdef __x86_64__
#define HF_TRAMPOLINE_TABLE_LOG2 14
#define HF_HAS_STRET_TABLE 1
#else
#define HF_TRAMPOLINE_TABLE_LOG2 16
#define HF_HAS_STRET_TABLE 0
#endif
#define HF_TRAMPOLINE_TABLE_SIZE (1 << HF_TRAMPOLINE_TABLE_LOG2)
#define HF_TRAMPOLINE_SIZE 32
#define HF_TRAMPOLINE_COUNT (HF_TRAMPOLINE_TABLE_SIZE / HF_TRAMPOLINE_SIZE)
#define HF_BLOCK_INVOKE_OFFSET 16

#ifndef __ASSEMBLER__
#include "base/compiler.h"

HF_HIDDEN extern const char hf_trampoline_table[HF_TRAMPOLINE_TABLE_SIZE];
// For blocks that return a structure in memory.
HF_HIDDEN extern const char hf_trampoline_table_stret[HF_TRAMPOLINE_TABLE_SIZE];

// A new executable copy of one of the tables, followed by as many writable zeros. Needs HF_LOCK_TRAMPOLINES.
char *hf_trampolines_map(bool stret);
#endif
