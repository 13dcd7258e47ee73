// Optimising across files, for -flto.
//
// Only some linkers can load a plug-in. So each file is optimised as usual, and its bitcode also keeps what it was
// before. link-whole-program has clang merge those originals, and gives the linker the result in place of the files.
// A link without it still gets each file optimised by itself. Under -flto=thin too, the merged files become one
// module for full LTO.
#pragma once
#include "entry/pipeline.h"
#include <stdbool.h>

void hf_keep_for_whole_program(LLVMModuleRef module);

// False unless this is link-whole-program's run of clang, whose module is empty.
bool hf_optimise_whole_program(LLVMModuleRef module, const HfEdits *edits);
