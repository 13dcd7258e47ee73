// ARC's last pass, objc-arc-contract, removes the intrinsics that only keep values alive and adds the marker of the
// returned-object handshake. clang runs it before its own code generator, but the linkers of LLVM 14 to 19 do not, and
// crash on what is left. So for -flto it runs here.
#include "abi/passes.h"
#include "ir.h"
#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>

static bool uses_arc(LLVMModuleRef module) {
    IR_EACH_FUNCTION(function, module) {
        if (ir_name_after(function, "llvm.objc.")) return true;
    }
    return false;
}

// A call whose result ARC retains by an operand bundle has no other sign of using that result. The intrinsic kept the
// optimiser from dropping it from the callee. The linker optimises again, so empty assembly takes over that job.
static void keep_result_used(LLVMValueRef intrinsic_call) {
    IR_BUILDER builder = ir_builder_before(intrinsic_call);
    ir_build_empty_assembly(builder, LLVMGetOperand(intrinsic_call, 0));
}

void hf_prepare_arc_for_linker(LLVMModuleRef module) {
    if (!ir_is_for_linker(module) || !uses_arc(module)) return;
    LLVMValueRef intrinsic = LLVMGetNamedFunction(module, "llvm.objc.clang.arc.noop.use");
    if (intrinsic) {
        IR_EACH_USE(use, intrinsic) keep_result_used(LLVMGetUser(use));
    }
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, "function(objc-arc-contract)", NULL, options);
    LLVMDisposePassBuilderOptions(options);
    if (error) ir_fail(LLVMGetErrorMessage(error));
}
