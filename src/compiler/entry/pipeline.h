// The points of clang's pipeline at which the plug-in runs, at every level of optimisation.
#pragma once
#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

// The module is as clang's code generator left it.
__attribute__((visibility("default"))) void hf_pipeline_start(LLVMModuleRef module);

// The module is about to become machine code or, with -flto, a file of bitcode.
__attribute__((visibility("default"))) void hf_pipeline_end(LLVMModuleRef module);

LLVM_C_EXTERN_C_END
