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
#define MODULE_FLAGS "llvm.module.flags"
// clang sets this module flag for both kinds of -flto, and for nothing else.
#define LTO_FLAG "EnableSplitLTOUnit"

static bool uses_objective_c(LLVMModuleRef module) {
    return LLVMGetNamedFunction(module, "__objc_load") || ir_has_module_flag(module, "Objective-C Version");
}

void hf_keep_for_whole_program(LLVMModuleRef module) {
    if (!ir_has_module_flag(module, LTO_FLAG) || !uses_objective_c(module) || hf_is_optimised(module)) return;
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

// Thin and full LTO give the flag different values, which would not merge. The merged module has its own.
static void drop_lto_flag(LLVMModuleRef module, const HfEdits *edits) {
    enum { FLAG_NAME = 1 };
    unsigned count = LLVMGetNamedMetadataNumOperands(module, MODULE_FLAGS);
    LLVMValueRef *flags = calloc(count, sizeof *flags);
    if (!flags) ir_fail("out of memory");
    LLVMGetNamedMetadataOperands(module, MODULE_FLAGS, flags);
    edits->drop_named_metadata(module, MODULE_FLAGS);
    // A context has one copy of each string.
    LLVMMetadataRef name = LLVMMDStringInContext2(LLVMGetModuleContext(module), LTO_FLAG, strlen(LTO_FLAG));
    for (unsigned index = 0; index < count; index++)
        if (LLVMValueAsMetadata(LLVMGetOperand(flags[index], FLAG_NAME)) != name)
            LLVMAddNamedMetadataOperand(module, MODULE_FLAGS, flags[index]);
    free((void *)flags);
}

// Reads paths from standard input, each ended by a null byte, and writes those that it has merged to standard output.
bool hf_optimise_whole_program(LLVMModuleRef module, const HfEdits *edits) {
    if (!getenv("HOLDFAST_MERGE")) return false;
    char *path = NULL;
    size_t capacity = 0;
    while (getdelim(&path, &capacity, '\0', stdin) > 0) {
        LLVMModuleRef original = read_original(LLVMGetModuleContext(module), path);
        if (!original) continue;
        drop_lto_flag(original, edits);
        LLVMSetTarget(module, LLVMGetTarget(original));
        LLVMSetDataLayout(module, LLVMGetDataLayoutStr(original));
        if (LLVMLinkModules2(module, original)) exit(EXIT_FAILURE);
        printf("%s%c", path, '\0');
    }
    free(path);
    hf_optimise(module, edits, true);
    return true;
}
