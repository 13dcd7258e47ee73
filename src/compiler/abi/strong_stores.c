// LLVM's last pass for ARC merges a store with the later release of the old value into objc_storeStrong, and takes the
// retains between them to be harmless. But in
//
//   void replace(id other, id argument) { global = other; use(argument); }
//
// an earlier pass may have moved the retain of `argument` there, and `global` may be its only owner. The merged call
// then frees it first. This pass moves such retains before the store.
#include "abi/passes.h"
#include "ir.h"

static bool calls(LLVMValueRef instruction, LLVMValueRef function) {
    return LLVMIsACallInst(instruction) && LLVMGetCalledValue(instruction) == function;
}

// Bounds the searches, in instructions.
enum { FURTHEST_STORE = 64 };

// Whether the next call that is no retain is a release. Any other ends the merging.
static bool precedes_release(LLVMValueRef retain) {
    LLVMValueRef later = retain;
    for (int distance = 0; later && distance < FURTHEST_STORE; later = LLVMGetNextInstruction(later)) {
        if (LLVMIsADbgInfoIntrinsic(later)) continue;
        if (LLVMIsACallInst(later) && !calls(later, LLVMGetCalledValue(retain)))
            return ir_name_after(LLVMGetCalledValue(later), "llvm.objc.release");
        distance++;
    }
    return false;
}

static void move_retain(LLVMValueRef retain, LLVMValueRef store) {
    IR_BUILDER builder = ir_builder_before(store);
    LLVMValueRef object = LLVMGetOperand(retain, 0);
    LLVMSetOperand(retain, 0, LLVMBuildBitCast(builder, ir_strip_casts(object), LLVMTypeOf(object), ""));
    LLVMInstructionRemoveFromParent(retain);
    LLVMInsertIntoBuilder(builder, retain);
}

// The earliest store before the retain that comes after its object is known and after any call but a retain.
static LLVMValueRef store_to_precede(LLVMValueRef retain) {
    LLVMValueRef object = ir_strip_casts(LLVMGetOperand(retain, 0)), store = NULL;
    LLVMValueRef earlier = LLVMGetPreviousInstruction(retain);
    for (int distance = 0; earlier && earlier != object && distance < FURTHEST_STORE;
         earlier = LLVMGetPreviousInstruction(earlier)) {
        if (LLVMIsADbgInfoIntrinsic(earlier)) continue;
        distance++;
        if (LLVMIsACallInst(earlier) && !calls(earlier, LLVMGetCalledValue(retain))) break;
        if (LLVMIsAStoreInst(earlier) && LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(earlier, 0))) == LLVMPointerTypeKind)
            store = earlier;
    }
    return store;
}

void hf_retain_before_stores(LLVMModuleRef module) {
    LLVMValueRef retain = LLVMGetNamedFunction(module, "llvm.objc.retain");
    if (!retain) return;
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_BLOCK(block, function) {
            IR_EACH_INSTRUCTION(call, block) {
                LLVMValueRef store = calls(call, retain) && precedes_release(call) ? store_to_precede(call) : NULL;
                if (store) move_retain(call, store);
            }
        }
    }
}
