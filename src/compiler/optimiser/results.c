#include "optimiser/results.h"
#include <string.h>

// Bounds the search through blocks that only pass the result on.
enum { DEEPEST_SEARCH = 8, DEEPEST_PHI = 3 };

static bool is_autorelease(LLVMValueRef call) { return code_calls(call, "llvm.objc.autoreleaseReturnValue"); }

static bool is_retain_and_autorelease(LLVMValueRef call) {
    return code_calls(call, "llvm.objc.retainAutoreleaseReturnValue");
}

static LLVMValueRef object_in(LLVMValueRef value) {
    value = code_object_behind(value);
    return is_autorelease(value) || is_retain_and_autorelease(value) ? object_in(LLVMGetOperand(value, 0)) : value;
}

static LLVMValueRef value_from(LLVMValueRef object, LLVMBasicBlockRef block, LLVMBasicBlockRef predecessor) {
    if (!LLVMIsAPHINode(object) || LLVMGetInstructionParent(object) != block) return object;
    unsigned index = 0;
    while (LLVMGetIncomingBlock(object, index) != predecessor) index++;
    return LLVMGetIncomingValue(object, index);
}

// With typed pointers, one object can have a phi for each of its types.
static bool are_one_object(LLVMValueRef first, LLVMValueRef second, unsigned depth) {
    first = object_in(first);
    second = object_in(second);
    if (first == second || (LLVMIsNull(first) && LLVMIsNull(second))) return true;
    if (!LLVMIsAPHINode(first) || !LLVMIsAPHINode(second) || depth == DEEPEST_PHI) return false;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(first);
    if (LLVMGetInstructionParent(second) != block) return false;
    for (unsigned index = 0; index < LLVMCountIncoming(first); index++) {
        LLVMValueRef other = value_from(second, block, LLVMGetIncomingBlock(first, index));
        if (!are_one_object(LLVMGetIncomingValue(first, index), other, depth + 1)) return false;
    }
    return true;
}

// The last instruction before `end` that makes machine code, or null if its block has none.
static LLVMValueRef last_step_before(LLVMValueRef end) {
    LLVMValueRef step = LLVMGetPreviousInstruction(end);
    while (step &&
           (LLVMIsABitCastInst(step) || LLVMIsAPHINode(step) || LLVMIsADbgInfoIntrinsic(step) ||
            strstr(code_callee_name(step), "llvm.lifetime.") || strstr(code_callee_name(step), "llvm.objc.clang.arc.")))
        step = LLVMGetPreviousInstruction(step);
    return step;
}

static bool is_unclaimed_call(LLVMValueRef value) {
    return code_is_call(value) && !LLVMIsAIntrinsicInst(value) && !code_attached_function(value) &&
           !LLVMIsAInlineAsm(LLVMGetCalledValue(value));
}

static bool may_be_handed_over(LLVMValueRef value, unsigned depth) {
    value = object_in(value);
    if (!LLVMIsAPHINode(value)) return is_unclaimed_call(value);
    for (unsigned index = 0; index < LLVMCountIncoming(value); index++)
        if (depth == 2 || may_be_handed_over(LLVMGetIncomingValue(value, index), depth + 1)) return true;
    return false;
}

bool results_may_be_handed_over(LLVMValueRef function) {
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(instruction, block) {
            if (is_autorelease(instruction) || is_retain_and_autorelease(instruction)) return true;
            LLVMValueRef result = LLVMIsAReturnInst(instruction) && LLVMGetNumOperands(instruction)
                                      ? LLVMGetOperand(instruction, 0)
                                      : NULL;
            if (result && code_is_pointer(result) && may_be_handed_over(result, 0)) return true;
        }
    }
    return false;
}

static void claim(LLVMValueRef call) {
    static const char name[] = "llvm.objc.retainAutoreleasedReturnValue";
    LLVMModuleRef module = code_module_of(LLVMGetInstructionParent(call));
    code_edits->attach_claim(
        call, LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, sizeof name - 1), NULL, 0));
}

static void retain_before(LLVMValueRef end, LLVMValueRef object) {
    IR_BUILDER builder = ir_builder_before(end);
    if (!LLVMIsNull(object)) code_build_retain(builder, object);
}

// Nothing, if a block has several edges to this one.
static IrValues branches_to(LLVMBasicBlockRef block) {
    IrValues branches = {0};
    IR_EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        for (unsigned index = 0; index < branches.count; index++) {
            if (branches.items[index] != LLVMGetUser(use)) continue;
            branches.count = 0;
            return branches;
        }
        ir_values_add(&branches, LLVMGetUser(use));
    }
    return branches;
}

// Nothing but the return follows `end`, which is a terminator.
static void retain_on_way_to(LLVMValueRef end, LLVMValueRef result, unsigned depth) {
    LLVMValueRef object = object_in(result), step = last_step_before(end);
    if (step && (is_autorelease(step) || is_retain_and_autorelease(step)) && are_one_object(step, object, 0)) {
        if (is_retain_and_autorelease(step)) retain_before(step, LLVMGetOperand(step, 0));
        LLVMReplaceAllUsesWith(step, LLVMGetOperand(step, 0));
        LLVMInstructionEraseFromParent(step);
        return;
    }
    if (step == object && is_unclaimed_call(object)) {
        claim(object);
        return;
    }
    LLVMBasicBlockRef block = LLVMGetInstructionParent(end);
    IR_VALUES branches = step || depth == DEEPEST_SEARCH ? (IrValues){0} : branches_to(block);
    if (!branches.count) retain_before(end, object);
    for (unsigned index = 0; index < branches.count; index++) {
        LLVMValueRef branch = branches.items[index];
        LLVMBasicBlockRef predecessor = LLVMGetInstructionParent(branch);
        LLVMValueRef incoming = value_from(object, block, predecessor);
        if (object_in(incoming) == branch && is_unclaimed_call(branch))
            claim(branch);
        else if (LLVMGetNumSuccessors(branch) == 1)
            retain_on_way_to(branch, incoming, depth + 1);
        else
            retain_before(LLVMGetBasicBlockTerminator(code_split_edge(predecessor, block)), incoming);
    }
}

void results_return_retained(LLVMValueRef function) {
    IR_EACH_BLOCK(block, function) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        if (LLVMIsAReturnInst(end)) retain_on_way_to(end, LLVMGetOperand(end, 0), 0);
    }
}

// `end` is a terminator that comes right after the call.
static void pass_on(LLVMValueRef call, LLVMValueRef end, LLVMValueRef user, unsigned operand) {
    LLVMValueRef value = LLVMGetOperand(user, operand);
    if (!are_one_object(value, call, 0)) return;
    IR_BUILDER builder = ir_builder_before(end);
    LLVMSetOperand(user, operand, code_build_cast(builder, call, LLVMTypeOf(value)));
}

void results_return_autoreleases(LLVMValueRef function) {
    IR_EACH_BLOCK(block, function) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block), call = last_step_before(end);
        if (!call || (!is_autorelease(call) && !is_retain_and_autorelease(call))) continue;
        if (LLVMIsAReturnInst(end) && LLVMGetNumOperands(end)) pass_on(call, end, end, 0);
        if (!LLVMIsABranchInst(end) || LLVMIsConditional(end)) continue;
        LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(end, 0));
        for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            for (unsigned index = 0; index < LLVMCountIncoming(phi); index++)
                if (LLVMGetIncomingBlock(phi, index) == block) pass_on(call, end, phi, index);
    }
}
