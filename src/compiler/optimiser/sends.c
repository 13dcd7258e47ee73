#include "optimiser/sends.h"
#include "optimiser/accessors.h"
#include <ctype.h>
#include <string.h>

// The variable that holds the selector's name. Null unless the selector is a constant.
static LLVMValueRef selector_name(LLVMValueRef selector) {
    LLVMValueRef load = LLVMIsALoadInst(ir_strip_casts(selector));
    if (!load || LLVMGetVolatile(load)) return NULL;
    LLVMValueRef slot = ir_strip_casts(LLVMGetOperand(load, 0));
    bool is_slot = ir_name_after(slot, ".holdfast_selector_") || ir_name_after(slot, "OBJC_SELECTOR_REFERENCES_");
    return is_slot ? methods_name_variable(ir_strip_casts(LLVMGetInitializer(slot))) : NULL;
}

static bool is_class(LLVMValueRef receiver) {
    LLVMValueRef load = LLVMIsALoadInst(ir_strip_casts(receiver));
    if (!load) return LLVMIsAConstant(receiver);
    LLVMValueRef variable = ir_strip_casts(LLVMGetOperand(load, 0));
    return ir_name_after(variable, "._OBJC_REF_CLASS_") || ir_name_after(variable, "OBJC_CLASSLIST_REFERENCES_");
}

// As in ARC's families of methods, "newItem" begins with the word "new" and "newest" does not.
static bool begins_with_word(const char *name, const char *word) {
    size_t length = strlen(word);
    return strncmp(name, word, length) == 0 && !islower((unsigned char)name[length]);
}

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

// For a method of another file. Names of these forms are nearly always those of Foundation's computations.
static bool could_name_getter(const char *name) {
    static const char *const words[] = {"alloc", "autorelease", "class", "copy",  "description",
                                        "init",  "mutableCopy", "new",   "retain"};
    static const char *const endings[] = {"Enumerator", "Object", "String", "Value"};
    for (size_t index = 0; index < sizeof words / sizeof *words; index++)
        if (begins_with_word(name, words[index])) return false;
    for (size_t index = 0; index < sizeof endings / sizeof *endings; index++)
        if (ends_with(name, endings[index])) return false;
    return true;
}

// What ARC's operand bundle has the caller do with the result: null if there is no bundle.
static LLVMValueRef attached_function(LLVMValueRef call) {
    unsigned arguments = LLVMGetNumArgOperands(call);
    // The callee is the last operand, after an invoke's two successors.
    unsigned in_bundles = (unsigned)LLVMGetNumOperands(call) - arguments - (LLVMIsAInvokeInst(call) ? 3 : 1);
    return in_bundles ? ir_strip_casts(LLVMGetOperand(call, arguments)) : NULL;
}

// The hand-over of a returned object needs the claim, or the return to a caller that claims, right after the send.
static bool may_be_handed_over(LLVMValueRef result) {
    IR_EACH_USE(use, result) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAReturnInst(user) || LLVMIsAPHINode(user)) return true;
        if (strstr(code_callee_name(user), "AutoreleasedReturnValue")) return true;
        if (LLVMIsABitCastInst(user) && may_be_handed_over(user)) return true;
    }
    return false;
}

// The C interface of LLVM 14 cannot tell `musttail`, which nothing may follow, from `tail`.
static bool may_be_forced_tail_call(LLVMValueRef call) {
    if (!LLVMIsACallInst(call) || !LLVMIsTailCall(call) || !LLVMIsAReturnInst(LLVMGetNextInstruction(call)))
        return false;
    return LLVMCountParams(code_function_of(call)) == LLVMGetNumArgOperands(call);
}

// These two return the operation, or 0. `known` is that of the module's own accessor for the selector, or 0.
static unsigned getter_operation(const Send *send, unsigned known) {
    if (!LLVMGetFirstUse(send->call) || (!known && !could_name_getter(send->selector))) return 0;
    LLVMValueRef attached = attached_function(send->call);
    if (!attached) return send->type == HF_ACCESS_POINTER && may_be_handed_over(send->call) ? 0 : HF_ACCESS_GET;
    if (!ir_name_after(attached, "llvm.objc.retainAutoreleasedReturnValue")) return 0;
    return known == HF_ACCESS_GET_WEAK ? known : HF_ACCESS_GET_OBJECT;
}

static unsigned setter_operation(const Send *send, unsigned known) {
    if (!known && !begins_with_word(send->selector, "set")) return 0;
    if (attached_function(send->call) || code_argument_has_attribute(send->call, SEND_VALUE, "byval")) return 0;
    if (send->type != HF_ACCESS_POINTER) return HF_ACCESS_SET;
    return known == HF_ACCESS_SET_WEAK ? known : HF_ACCESS_SET_OBJECT;
}

bool send_read(LLVMValueRef call, const Methods *methods, Send *send) {
    if (!code_calls(call, "objc_msgSend") || LLVMGetInstructionCallConv(call) != LLVMCCallConv) return false;
    unsigned arguments = LLVMGetNumArgOperands(call);
    bool has_result = LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind;
    if (arguments != (has_result ? 2 : 3) || may_be_forced_tail_call(call)) return false;
    LLVMValueRef receiver = LLVMGetOperand(call, SEND_RECEIVER);
    if (!code_is_pointer(receiver) || is_class(receiver) || code_argument_has_attribute(call, SEND_RECEIVER, "sret"))
        return false;

    LLVMValueRef name = selector_name(LLVMGetOperand(call, SEND_SELECTOR));
    if (!name) return false;
    unsigned kind = code_map_get(&methods->kinds, name);
    if (kind == METHOD_IS_NO_ACCESSOR) return false;

    *send = (Send){.call = call, .selector = ir_string(name)};
    send->type = accessor_type(LLVMTypeOf(has_result ? call : LLVMGetOperand(call, SEND_VALUE)));
    if (!send->type) return false;
    unsigned known = kind & HF_ACCESS_OPERATION_MASK;
    send->operation = has_result ? getter_operation(send, known) : setter_operation(send, known);
    return send->operation;
}
