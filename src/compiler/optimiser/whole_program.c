#include "optimiser/whole_program.h"
#include "ir.h"
#include "optimiser/bitcode.h"
#include "optimiser/optimiser.h"
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ORIGINAL "holdfast.original"

static bool uses_objective_c(LLVMModuleRef module) {
    return LLVMGetNamedFunction(module, "__objc_load") || ir_has_module_flag(module, "Objective-C Version");
}

void hf_keep_for_whole_program(LLVMModuleRef module) {
    // Only full LTO has this flag, and sets it to 0.
    if (!ir_has_module_flag(module, "ThinLTO") || !uses_objective_c(module) || hf_is_optimised(module)) return;
    if (LLVMGetNamedMetadata(module, ORIGINAL, strlen(ORIGINAL))) return;
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    LLVMMetadataRef bytes = LLVMMDStringInContext2(context, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
    LLVMAddNamedMetadataOperand(module, ORIGINAL,
                                LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &bytes, 1)));
    LLVMDisposeMemoryBuffer(bitcode);
}

// Null if the file has none.
static LLVMModuleRef read_original(LLVMContextRef context, const char *path) {
    // What LLVM reads stays in its context for good.
    LLVMContextRef scratch = LLVMContextCreate();
    LLVMModuleRef file = bitcode_read_file(scratch, path), original = NULL;
    if (LLVMGetNamedMetadataNumOperands(file, ORIGINAL) == 1) {
        LLVMValueRef node;
        LLVMGetNamedMetadataOperands(file, ORIGINAL, &node);
        unsigned size;
        const char *bytes = LLVMGetMDString(LLVMGetOperand(node, 0), &size);
        original = bitcode_read(context, bytes, size, path);
    }
    LLVMContextDispose(scratch);
    return original;
}

// Reads paths from standard input, each ended by a null byte, and writes those that it has merged to standard output.
bool hf_optimise_whole_program(LLVMModuleRef module, const HfEdits *edits) {
    if (!getenv("HOLDFAST_MERGE")) return false;
    char *path = NULL;
    size_t capacity = 0;
    while (getdelim(&path, &capacity, '\0', stdin) > 0) {
        LLVMModuleRef original = read_original(LLVMGetModuleContext(module), path);
        if (!original) continue;
        LLVMSetTarget(module, LLVMGetTarget(original));
        LLVMSetDataLayout(module, LLVMGetDataLayoutStr(original));
        if (LLVMLinkModules2(module, original)) exit(EXIT_FAILURE);
        printf("%s%c", path, '\0');
    }
    free(path);
    hf_optimise(module, edits, true);
    return true;
}
