#include "optimiser/sends.h"
#include "optimiser/classes.h"
#include <ctype.h>
#include <string.h>

// Null unless the selector is a constant.
static const char *selector_text(LLVMValueRef selector) {
    LLVMValueRef load = LLVMIsALoadInst(ir_strip_casts(selector));
    if (!load) return NULL;
    LLVMValueRef slot = ir_strip_casts(LLVMGetOperand(load, 0));
    bool is_slot = ir_name_after(slot, ".holdfast_selector_") || ir_name_after(slot, "OBJC_SELECTOR_REFERENCES_");
    LLVMValueRef name = is_slot ? classes_selector_variable(ir_strip_casts(LLVMGetInitializer(slot))) : NULL;
    return name ? ir_string(name) : NULL;
}

bool send_loads_selector(LLVMValueRef load) { return selector_text(load); }

// The lookup must come right before its only use, so that the two can be skipped together.
static LLVMValueRef super_lookup_for(LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call), lookup = ir_strip_casts(callee);
    if (!LLVMIsACallInst(lookup) || !code_calls(lookup, "objc_msg_lookup_super")) return NULL;
    if (LLVMGetNextUse(LLVMGetFirstUse(lookup)) || LLVMGetNextUse(LLVMGetFirstUse(callee))) return NULL;
    LLVMValueRef next = LLVMGetNextInstruction(lookup);
    while (LLVMIsABitCastInst(next) || LLVMIsADbgInfoIntrinsic(next)) next = LLVMGetNextInstruction(next);
    return next == call ? lookup : NULL;
}

bool send_read(LLVMValueRef call, Send *send) {
    if (!code_is_call(call) || LLVMGetInstructionCallConv(call) != LLVMCCallConv) return false;
    *send = (Send){.call = call, .super_lookup = super_lookup_for(call)};
    bool is_for_large_result = code_calls(call, "objc_msgSend_stret");
    if (!send->super_lookup && !is_for_large_result && !code_calls(call, "objc_msgSend")) return false;

    unsigned arguments = LLVMGetNumArgOperands(call);
    send->receiver_index = arguments && code_argument_has_attribute(call, 0, "sret");
    if (arguments < send->receiver_index + 2 || (is_for_large_result && !send->receiver_index)) return false;
    send->receiver = LLVMGetOperand(call, send->receiver_index);
    LLVMValueRef selector = LLVMGetOperand(call, send->receiver_index + 1);
    if (send->super_lookup && ir_strip_casts(LLVMGetOperand(send->super_lookup, 1)) != ir_strip_casts(selector))
        return false;
    send->selector = selector_text(selector);
    return send->selector && code_is_pointer(send->receiver);
}

// Volatile, or LLVM would merge it with the others again.
void send_reload_selector(const Send *send) {
    unsigned index = send->receiver_index + 1;
    LLVMValueRef selector = LLVMGetOperand(send->call, index);
    IR_BUILDER builder = ir_builder_before(send->super_lookup ? send->super_lookup : send->call);
    LLVMValueRef old = ir_strip_casts(selector);
    LLVMValueRef load = LLVMBuildLoad2(builder, LLVMTypeOf(old), LLVMGetOperand(old, 0), "");
    LLVMSetVolatile(load, true);
    LLVMSetOperand(send->call, index, code_build_cast(builder, load, LLVMTypeOf(selector)));
    if (send->super_lookup)
        LLVMSetOperand(send->super_lookup, 1,
                       code_build_cast(builder, load, LLVMTypeOf(LLVMGetOperand(send->super_lookup, 1))));
}

Claim send_claim(LLVMValueRef call) {
    LLVMValueRef attached = code_attached_function(call);
    if (!attached) return CLAIM_NONE;
    if (ir_name_after(attached, "llvm.objc.retainAutoreleasedReturnValue")) return CLAIM_RETAIN;
    return ir_name_after(attached, "llvm.objc.unsafeClaimAutoreleasedReturnValue") ? CLAIM_DISCARD : CLAIM_UNKNOWN;
}

bool send_result_may_be_handed_over(LLVMValueRef call) {
    if (!code_is_pointer(call)) return false;
    IR_EACH_USE(use, call) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAReturnInst(user) || LLVMIsAPHINode(user)) return true;
        if (strstr(code_callee_name(user), "AutoreleasedReturnValue")) return true;
        if (LLVMIsABitCastInst(user) && send_result_may_be_handed_over(user)) return true;
    }
    return false;
}

unsigned send_self_parameter(LLVMValueRef method) { return code_attribute_at(method, 1, "sret") != NULL; }

bool selector_has_family(const char *selector, const char *family) {
    size_t length = strlen(family);
    return strncmp(selector, family, length) == 0 && !islower((unsigned char)selector[length]);
}
