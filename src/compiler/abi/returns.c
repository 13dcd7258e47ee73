// LLVM's last pass for ARC merges the retain of a result with its autorelease, at the place of the retain. If the
// function releases its parameters between the two, the object then goes to the pool instead of to the caller, which it
// does not at -O0. Any call between them prevents that, so this pass adds empty assembly.
#include "abi/passes.h"
#include "ir.h"

static bool follows_retain(LLVMValueRef call) {
    LLVMValueRef earlier = LLVMGetPreviousInstruction(call);
    while (earlier && (!LLVMIsACallInst(earlier) || LLVMIsADbgInfoIntrinsic(earlier)))
        earlier = LLVMGetPreviousInstruction(earlier);
    return earlier && ir_name_after(LLVMGetCalledValue(earlier), "llvm.objc.retain");
}

void hf_keep_autorelease_last(LLVMModuleRef module) {
    LLVMValueRef autorelease = LLVMGetNamedFunction(module, "llvm.objc.autoreleaseReturnValue");
    if (!autorelease) return;
    IR_EACH_USE(use, autorelease) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (!call || follows_retain(call)) continue;
        IR_BUILDER builder = ir_builder_before(call);
        ir_build_empty_assembly(builder, NULL);
    }
}
