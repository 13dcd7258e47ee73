// A method can still receive a selector that is not the registered one: from code that was compiled without the
// plug-in, such as a library built for libobjc2. So each use of `_cmd` asks the runtime for the registered selector.
// Most methods have no such use, or one on the path of a failed assertion, and pay nothing.
#include "abi/passes.h"
#include "ir.h"
#include <string.h>

#define REGISTERED_SELECTOR "__holdfast_registered_selector"

static LLVMValueRef runtime_function(LLVMModuleRef module) {
    LLVMValueRef function = LLVMGetNamedFunction(module, REGISTERED_SELECTOR);
    if (function) return function;
    LLVMTypeRef pointer = ir_pointer_type(module);
    function = LLVMAddFunction(module, REGISTERED_SELECTOR, LLVMFunctionType(pointer, &pointer, 1, false));
    ir_add_attribute(function, "nounwind");
    ir_add_attribute(function, "willreturn");
    ir_add_attribute(function, "nonlazybind");
    // Its result depends on its argument alone. From LLVM 16 on, that is spelt as no access to memory.
    ir_add_attribute(function, ir_attribute_kind("memory") ? "memory" : "readnone");
    return function;
}

// Passes the operand through the runtime's function on its way into the instruction.
static void register_operand(LLVMModuleRef module, LLVMValueRef instruction, unsigned index) {
    IR_BUILDER builder = ir_builder_before(instruction);
    LLVMValueRef selector = LLVMGetOperand(instruction, index), function = runtime_function(module);
    LLVMValueRef argument = LLVMBuildBitCast(builder, selector, ir_pointer_type(module), "");
    LLVMValueRef result = LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, &argument, 1, "");
    LLVMSetOperand(instruction, index, LLVMBuildBitCast(builder, result, LLVMTypeOf(selector), ""));
}

// Synthesised accessors pass `_cmd` to functions of the runtime that ignore it.
static bool is_ignored(LLVMValueRef selector) {
    IR_EACH_USE(use, selector) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsACallInst(user) && !LLVMIsAInvokeInst(user)) return false;
        LLVMValueRef callee = ir_strip_casts(LLVMGetCalledValue(user));
        if (!ir_name_after(callee, "objc_getProperty") && !ir_name_after(callee, "objc_setProperty")) return false;
    }
    return true;
}

static void register_load(LLVMModuleRef module, LLVMValueRef load) {
    // A copy takes over the load's uses, and is then replaced by the call.
    IR_BUILDER builder = ir_builder_before(LLVMGetNextInstruction(load));
    LLVMValueRef copy = LLVMBuildFreeze(builder, load, "");
    LLVMReplaceAllUsesWith(load, copy);
    LLVMSetOperand(copy, 0, load);
    register_operand(module, copy, 0);
    LLVMReplaceAllUsesWith(copy, LLVMGetOperand(copy, 0));
    LLVMInstructionEraseFromParent(copy);
}

static bool is_only_loaded(LLVMValueRef variable, LLVMValueRef first_store) {
    IR_EACH_USE(use, variable) {
        if (LLVMGetUser(use) != first_store && !LLVMIsALoadInst(LLVMGetUser(use))) return false;
    }
    return true;
}

// clang stores each parameter in a variable, and loads it from there for each use.
static void register_uses(LLVMModuleRef module, LLVMValueRef parameter) {
    LLVMUseRef first_use = LLVMGetFirstUse(parameter);
    LLVMValueRef store = first_use ? LLVMIsAStoreInst(LLVMGetUser(first_use)) : NULL;
    LLVMValueRef variable = store ? LLVMIsAAllocaInst(LLVMGetOperand(store, 1)) : NULL;
    if (!variable) return;
    if (!is_only_loaded(variable, store)) {
        register_operand(module, store, 0);
        return;
    }
    IR_EACH_USE(use, variable) {
        LLVMValueRef load = LLVMGetUser(use);
        if (load != store && !is_ignored(load)) register_load(module, load);
    }
}

// A direct method has no selector among its parameters, and by now is in no list.
static bool is_method(LLVMValueRef function) {
    return ir_global_mentioning(function, ".objc_method_list") || ir_global_mentioning(function, "_OBJC_$_");
}

void hf_register_cmd(LLVMModuleRef module) {
    if (LLVMGetNamedFunction(module, REGISTERED_SELECTOR)) return;
    IR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function) || !is_method(function)) continue;
        // Attributes count parameters from 1. The address of a large result comes before `self`.
        bool returns_in_memory = LLVMGetEnumAttributeAtIndex(function, 1, ir_attribute_kind("sret"));
        register_uses(module, LLVMGetParam(function, returns_in_memory ? 2 : 1));
    }
}
