#pragma once
#include "entry/pipeline.h"

// Lets `holdfast check` notice the use of a stack block whose frame is gone.
void hf_watch_stack_blocks(LLVMModuleRef module, const HfEdits *edits);
