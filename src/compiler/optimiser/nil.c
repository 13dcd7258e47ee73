#include "optimiser/nil.h"
#include "optimiser/versions.h"

// Stops counting at two.
static unsigned count_sends_to(LLVMValueRef receiver) {
    unsigned count = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(receiver); use && count < 2; use = LLVMGetNextUse(use)) {
        Send send;
        if (LLVMIsABitCastInst(LLVMGetUser(use))) count += count_sends_to(LLVMGetUser(use));
        count += send_read(LLVMGetUser(use), &send) && send.receiver == receiver;
    }
    return count;
}

static bool is_rarely_nil(const Send *send) {
    LLVMValueRef receiver = ir_strip_casts(send->receiver);
    return send->receiver_index || send->super_lookup || LLVMIsAConstant(receiver) || count_sends_to(receiver) > 1;
}

// clang goes around a send to nil whose result is no integer or pointer. Returns that branch, or null.
static LLVMValueRef branch_around(const Send *send) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(send->call));
    if (kind == LLVMPointerTypeKind || kind == LLVMIntegerTypeKind || kind == LLVMVoidTypeKind) return NULL;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(send->call);
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    LLVMValueRef branch = use && !LLVMGetNextUse(use) ? LLVMIsABranchInst(LLVMGetUser(use)) : NULL;
    if (!branch || !LLVMIsConditional(branch) || LLVMGetSuccessor(branch, 1) != block) return NULL;
    LLVMValueRef test = LLVMIsAICmpInst(LLVMGetCondition(branch));
    if (!test || LLVMGetICmpPredicate(test) != LLVMIntEQ || !LLVMIsNull(LLVMGetOperand(test, 1))) return NULL;
    return ir_strip_casts(LLVMGetOperand(test, 0)) == ir_strip_casts(send->receiver) ? branch : NULL;
}

// Otherwise that branch would keep the guard behind it from serving later sends.
static void exit_on_nil(LLVMValueRef branch) {
    LLVMBasicBlockRef exit = code_split_edge(LLVMGetInstructionParent(branch), LLVMGetSuccessor(branch, 0));
    IR_BUILDER builder = ir_builder_before(LLVMGetBasicBlockTerminator(exit));
    versions_build_mark(builder, MARK_EXIT);
    code_expect_successor(branch, 1);
}

Detour nil_open_send(const Send *send, DetourKind kind) {
    LLVMValueRef branch = kind == DETOUR_EXITS ? branch_around(send) : NULL;
    if (branch) exit_on_nil(branch);
    Detour detour = detour_open(send->call, send->super_lookup ? send->super_lookup : send->call, kind);
    if (is_rarely_nil(send)) detour_require(&detour, LLVMBuildIsNotNull(detour.builder, send->receiver, ""));
    return detour;
}

void nil_skip_send(Detour *detour, const Send *send) {
    if (!is_rarely_nil(send)) detour_skip_if(detour, LLVMBuildIsNull(detour->builder, send->receiver, ""));
}
