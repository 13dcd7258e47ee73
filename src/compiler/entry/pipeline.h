// The points of clang's pipeline at which the plug-in runs.
#pragma once
#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

// The module is as clang's code generator left it.
__attribute__((visibility("default"))) void hf_pipeline_start(LLVMModuleRef module);

// Edits that LLVM's C interface lacks.
typedef struct {
    // Moves the instruction and those after it to a new block, which the old one jumps to. Returns the new one.
    LLVMBasicBlockRef (*split_block)(LLVMValueRef instruction);
    // Makes the phis of `block` take from `to` what they took from `from`.
    void (*redirect_phis)(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
} HfBlockEdits;

// At -O2 and above, LLVM has done its own optimisations. hf_pipeline_end follows.
__attribute__((visibility("default"))) void hf_pipeline_optimise(LLVMModuleRef module, const HfBlockEdits *edits);

// The module is about to become machine code or, with -flto, a file of bitcode.
__attribute__((visibility("default"))) void hf_pipeline_end(LLVMModuleRef module, const HfBlockEdits *edits);

LLVM_C_EXTERN_C_END
