#include "optimiser/detour.h"
#include "optimiser/fast_paths.h"
#include "optimiser/receivers.h"
#include "optimiser/versions.h"

// It keeps a claimed result in use, which matters only to a callee that LLVM can see.
static void remove_artificial_use(LLVMValueRef result) {
    IR_EACH_USE(use, result) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsABitCastInst(user)) remove_artificial_use(user);
        if (code_calls(user, "llvm.objc.clang.arc.noop.use")) LLVMInstructionEraseFromParent(user);
    }
}

static LLVMBasicBlockRef add_next_block(const Detour *detour) {
    return code_add_block_before(LLVMGetNextBasicBlock(LLVMGetInsertBlock(detour->builder)));
}

static void continue_in_new_block(const Detour *detour) {
    LLVMBasicBlockRef next = add_next_block(detour);
    LLVMBuildBr(detour->builder, next);
    LLVMPositionBuilderAtEnd(detour->builder, next);
}

Detour detour_open(LLVMValueRef call, LLVMValueRef first, DetourKind kind) {
    remove_artificial_use(call);
    Detour detour = {.call = call, .builder = ir_builder_before(call)};
    LLVMBasicBlockRef before = LLVMGetInstructionParent(call);
    detour.failed = code_edits->split_block(first);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
    if (LLVMIsAInvokeInst(call))
        detour.after = code_split_edge(detour.failed, LLVMGetNormalDest(call));
    else
        detour.after = code_edits->split_block(LLVMGetNextInstruction(call));

    if (LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind) {
        IR_BUILDER builder = ir_builder_before(LLVMGetFirstInstruction(detour.after));
        detour.result = LLVMBuildPhi(builder, LLVMTypeOf(call), "");
        LLVMReplaceAllUsesWith(call, detour.result);
        LLVMAddIncoming(detour.result, &call, &detour.failed, 1);
    }
    if (kind == DETOUR_EXITS) {
        IR_BUILDER builder = ir_builder_before(first);
        versions_build_mark(builder, MARK_EXIT);
    }
    LLVMPositionBuilderAtEnd(detour.builder, before);
    if (kind == DETOUR_CALLS)
        versions_build_mark(detour.builder, MARK_BARRIER);
    else if (kind == DETOUR_ALWAYS)
        continue_in_new_block(&detour);
    else
        detour_require(&detour, versions_build_mark(detour.builder, MARK_IS_FAST));
    return detour;
}

void detour_require(Detour *detour, LLVMValueRef condition) {
    LLVMBasicBlockRef passed = add_next_block(detour);
    code_build_likely_branch(detour->builder, condition, passed, detour->failed);
    LLVMPositionBuilderAtEnd(detour->builder, passed);
}

LLVMValueRef detour_require_payload(Detour *detour, LLVMValueRef object, LLVMValueRef table) {
    LLVMValueRef payload = fast_path_build(detour->builder, FAST_PAYLOAD, (LLVMValueRef[]){object, table}, 2);
    LLVMValueRef limit = LLVMConstInt(LLVMTypeOf(payload), 1 << HF_PAYLOAD_BITS, false);
    detour_require(detour, LLVMBuildICmp(detour->builder, LLVMIntULT, payload, limit, ""));
    return payload;
}

void detour_skip_if(Detour *detour, LLVMValueRef condition) {
    LLVMBasicBlockRef from = LLVMGetInsertBlock(detour->builder), next = add_next_block(detour);
    LLVMBuildCondBr(detour->builder, condition, detour->after, next);
    if (detour->result)
        LLVMAddIncoming(detour->result, &(LLVMValueRef){LLVMConstNull(LLVMTypeOf(detour->result))}, &from, 1);
    LLVMPositionBuilderAtEnd(detour->builder, next);
}

// The handler's phis take from `added` what they take from `existing`.
static void share_handler(LLVMBasicBlockRef handler, LLVMBasicBlockRef existing, LLVMBasicBlockRef added) {
    for (LLVMValueRef phi = LLVMGetFirstInstruction(handler); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        unsigned index = 0;
        while (LLVMGetIncomingBlock(phi, index) != existing) index++;
        LLVMAddIncoming(phi, &(LLVMValueRef){LLVMGetIncomingValue(phi, index)}, &added, 1);
    }
}

LLVMValueRef detour_build_call_with(Detour *detour, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments) {
    unsigned count = LLVMCountParamTypes(type);
    callee = LLVMBuildBitCast(detour->builder, callee, LLVMPointerType(type, 0), "");
    if (!LLVMIsAInvokeInst(detour->call)) return LLVMBuildCall2(detour->builder, type, callee, arguments, count, "");

    LLVMBasicBlockRef returned = add_next_block(detour), handler = LLVMGetUnwindDest(detour->call);
    share_handler(handler, LLVMGetInstructionParent(detour->call), LLVMGetInsertBlock(detour->builder));
    LLVMValueRef call = LLVMBuildInvoke2(detour->builder, type, callee, arguments, count, returned, handler, "");
    LLVMPositionBuilderAtEnd(detour->builder, returned);
    return call;
}

// Only the attributes that decide how values are passed: the others may not hold for every callee.
static void copy_passing(LLVMValueRef call, LLVMValueRef model, LLVMAttributeIndex index) {
    static const char *const names[] = {"zeroext", "signext", "sret", "byval", "align", "inreg", "alignstack"};
    for (size_t name = 0; name < sizeof names / sizeof *names; name++) {
        LLVMAttributeRef attribute = code_attribute_at(model, index, names[name]);
        if (attribute) LLVMAddCallSiteAttribute(call, index, attribute);
    }
}

LLVMValueRef detour_build_call(Detour *detour, LLVMValueRef callee, LLVMValueRef model) {
    LLVMValueRef arguments[MOST_PARAMETERS];
    unsigned count = LLVMCountParams(model);
    for (unsigned index = 0; index < count; index++)
        arguments[index] = code_build_cast(detour->builder, LLVMGetOperand(detour->call, index),
                                           LLVMTypeOf(LLVMGetParam(model, index)));
    LLVMValueRef call = detour_build_call_with(detour, LLVMGlobalGetValueType(model), callee, arguments);
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(model));
    for (LLVMAttributeIndex index = LLVMAttributeReturnIndex; index <= count; index++) copy_passing(call, model, index);
    return call;
}

void detour_close(Detour *detour, LLVMValueRef result) {
    LLVMBasicBlockRef last = LLVMGetInsertBlock(detour->builder);
    if (detour->result) {
        result = code_build_cast(detour->builder, result, LLVMTypeOf(detour->result));
        LLVMAddIncoming(detour->result, &result, &last, 1);
    }
    LLVMBuildBr(detour->builder, detour->after);
    LLVMDisposeBuilder(detour->builder);
}
