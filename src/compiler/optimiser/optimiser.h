// The optimiser. docs/optimiser.md says what it does, and why a program cannot tell.
#pragma once
#include "entry/pipeline.h"
#include <stdbool.h>

void hf_optimise(LLVMModuleRef module, const HfEdits *edits, bool is_whole_program);

// Bitcode can be compiled again.
bool hf_is_optimised(LLVMModuleRef module);
