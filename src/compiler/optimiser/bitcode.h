// Reading modules. Both functions stop the compiler if they fail.
#pragma once
#include <llvm-c/Types.h>
#include <stddef.h>

LLVMModuleRef bitcode_read(LLVMContextRef context, const char *bytes, size_t size, const char *name);
LLVMModuleRef bitcode_read_file(LLVMContextRef context, const char *path);
