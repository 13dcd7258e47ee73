// The points of clang's pipeline at which the plug-in runs.
#pragma once
#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

// What LLVM's C interface lacks.
typedef struct {
    // Moves the instruction and those after it to a new block, which the old one jumps to. Returns the new one.
    LLVMBasicBlockRef (*split_block)(LLVMValueRef instruction);
    // Makes the phis of `block` take from `to` what they took from `from`.
    void (*redirect_phis)(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
    // Replaces each element by a copy of it. The copies branch to each other where the originals did.
    void (*copy_blocks)(LLVMValueRef *blocks, unsigned count);
    LLVMValueRef (*copy_function)(LLVMValueRef function);
    // The callee's blocks come right after that of the call. False, with nothing changed, if LLVM refuses.
    LLVMBool (*inline_call)(LLVMValueRef call);
    LLVMBool (*is_forced_tail_call)(LLVMValueRef call);
    // Replaces a call by one that has ARC's operand bundle, which names `claim`.
    LLVMValueRef (*attach_claim)(LLVMValueRef call, LLVMValueRef claim);
    // Takes passes as `opt` does.
    void (*run_passes)(LLVMValueRef function, const char *passes);
    void (*drop_named_metadata)(LLVMModuleRef module, const char *name);
} HfEdits;

// The module is as clang's code generator left it.
__attribute__((visibility("default"))) void hf_pipeline_start(LLVMModuleRef module, const HfEdits *edits);

// At -O2 and above, LLVM has done its own optimisations. hf_pipeline_end follows.
__attribute__((visibility("default"))) void hf_pipeline_optimise(LLVMModuleRef module, const HfEdits *edits);

// The module is about to become machine code or, with -flto, a file of bitcode.
__attribute__((visibility("default"))) void hf_pipeline_end(LLVMModuleRef module, const HfEdits *edits);

LLVM_C_EXTERN_C_END
