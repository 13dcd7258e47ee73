// For a message to super, the GNUstep ABI names the superclass that the compiler saw, so class_setSuperclass has no
// effect on it. This pass reads the superclass from the method's own class, as Apple's ABI does.
//
// clang's code fills in a struct objc_super on the stack. The class is loaded from the superclass's reference, and a
// class method then loads that class's isa. Only the address of the first load has to change.
#include "abi/passes.h"
#include "ir.h"

enum { SUPERCLASS_OFFSET = 8, CATEGORY_CLASS_NAME = 1, SUPER_CLASS_FIELD = 1 };
// Bounds the search for the method around a block or lambda, since lambdas can call each other.
enum { DEEPEST_NESTING = 64 };

static LLVMValueRef stored_in(LLVMValueRef address) {
    IR_EACH_USE(use, address) {
        if (LLVMIsAStoreInst(LLVMGetUser(use))) return LLVMGetOperand(LLVMGetUser(use), 0);
    }
    return NULL;
}

static LLVMValueRef class_stored_in(LLVMValueRef structure) {
    IR_EACH_USE(use, structure) {
        LLVMValueRef field = LLVMIsAGetElementPtrInst(LLVMGetUser(use));
        if (!field || LLVMGetNumOperands(field) != 3) continue;
        LLVMValueRef index = LLVMIsAConstantInt(LLVMGetOperand(field, 2));
        if (index && LLVMConstIntGetZExtValue(index) == SUPER_CLASS_FIELD) return stored_in(field);
    }
    return NULL;
}

// Null for a call that the programmer wrote.
static LLVMValueRef load_of_superclass(LLVMValueRef call) {
    LLVMValueRef structure = LLVMIsAAllocaInst(ir_strip_casts(LLVMGetOperand(call, 0)));
    LLVMValueRef value = structure ? class_stored_in(structure) : NULL;
    while (value && LLVMIsALoadInst(ir_strip_casts(value))) {
        LLVMValueRef load = ir_strip_casts(value);
        value = ir_strip_casts(LLVMGetOperand(load, 0));
        if (ir_name_after(value, "._OBJC_REF_CLASS_") || ir_name_after(value, "._OBJC_WEAK_REF_CLASS_")) return load;
    }
    return NULL;
}

static LLVMValueRef function_of(LLVMValueRef instruction) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

static LLVMValueRef function_using(LLVMValueRef value) {
    IR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAConstantExpr(user)) return function_using(user);
        if (LLVMIsAInstruction(user)) return function_of(user);
    }
    return NULL;
}

// The method list that holds the function, or the method that it is written in.
static LLVMValueRef method_list_around(LLVMValueRef function) {
    for (int depth = 0; function && depth < DEEPEST_NESTING; depth++) {
        LLVMValueRef list = ir_global_mentioning(function, ".objc_method_list");
        if (list) return list;
        // The callers of a function that other files can see say nothing about its class.
        if (LLVMGetLinkage(function) != LLVMInternalLinkage) break;
        function = function_using(function);
    }
    return NULL;
}

static const char *name_of_owner(LLVMValueRef list) {
    static const char *const prefixes[] = {"._OBJC_CLASS_", "._OBJC_METACLASS_"};
    for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++) {
        LLVMValueRef cls = ir_global_mentioning(list, prefixes[index]);
        if (cls) return ir_name_after(cls, prefixes[index]);
    }
    LLVMValueRef category = ir_global_mentioning(list, ".objc_category_");
    return category ? ir_string(ir_field(LLVMGetInitializer(category), CATEGORY_CLASS_NAME)) : NULL;
}

static void rewrite(LLVMModuleRef module, LLVMValueRef call) {
    LLVMValueRef load = load_of_superclass(call);
    LLVMValueRef list = load ? method_list_around(function_of(call)) : NULL;
    const char *owner = list ? name_of_owner(list) : NULL;
    if (!owner) return;

    // A category of this ABI needs no symbol of its class to link, and must not start to.
    IR_TEXT symbol = ir_format("._OBJC_CLASS_%s", owner);
    LLVMValueRef cls = ir_declare_global(module, symbol, LLVMExternalWeakLinkage);
    LLVMValueRef offset = LLVMConstInt(ir_integer_type(module, 64), SUPERCLASS_OFFSET, false);
    IR_BUILDER builder = ir_builder_before(load);
    LLVMValueRef field = LLVMBuildGEP2(builder, ir_integer_type(module, 8), ir_as_pointer(module, cls), &offset, 1, "");
    LLVMSetOperand(load, 0, ir_build_if_defined(builder, cls, field, LLVMGetOperand(load, 0)));
}

static void rewrite_calls(LLVMModuleRef module, LLVMValueRef callee) {
    IR_EACH_USE(use, callee) {
        LLVMValueRef user = LLVMGetUser(use);
        // LLVM 14 casts the function if a header has declared it.
        if (LLVMIsAConstantExpr(user)) rewrite_calls(module, user);
        if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == callee) rewrite(module, user);
    }
}

void hf_follow_superclass(LLVMModuleRef module) {
    LLVMValueRef lookup = LLVMGetNamedFunction(module, "objc_msg_lookup_super");
    if (lookup) rewrite_calls(module, lookup);
}
