#include "optimiser/bitcode.h"
#include "ir.h"
#include <llvm-c/BitReader.h>

// Takes over the buffer.
static LLVMModuleRef parse(LLVMContextRef context, LLVMMemoryBufferRef buffer, const char *name) {
    LLVMModuleRef module;
    if (LLVMParseBitcodeInContext2(context, buffer, &module)) ir_fail(ir_format("cannot read the bitcode in %s", name));
    LLVMDisposeMemoryBuffer(buffer);
    return module;
}

LLVMModuleRef bitcode_read(LLVMContextRef context, const char *bytes, size_t size, const char *name) {
    return parse(context, LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes, size, name), name);
}

LLVMModuleRef bitcode_read_file(LLVMContextRef context, const char *path) {
    LLVMMemoryBufferRef buffer;
    char *reason;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &reason))
        ir_fail(ir_format("cannot read %s: %s", path, reason));
    return parse(context, buffer, path);
}
