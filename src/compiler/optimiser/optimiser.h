// The optimiser. docs/optimiser.md says what it does, and why a program cannot tell.
#pragma once
#include "entry/pipeline.h"

void hf_optimise(LLVMModuleRef module, const HfBlockEdits *edits);
