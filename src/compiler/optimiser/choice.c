#include "optimiser/choice.h"
#include "optimiser/bypass.h"
#include "optimiser/shortcuts.h"
#include <string.h>

static bool pass_alike(LLVMTypeRef first, LLVMTypeRef second) {
    bool are_pointers = LLVMGetTypeKind(first) == LLVMPointerTypeKind && LLVMGetTypeKind(second) == LLVMPointerTypeKind;
    return first == second || (are_pointers && LLVMGetPointerAddressSpace(first) == LLVMGetPointerAddressSpace(second));
}

// A caller may have seen another method's declaration.
static bool fits(LLVMValueRef call, LLVMValueRef function) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    unsigned count = LLVMCountParams(function);
    if (count > MOST_PARAMETERS || count != LLVMGetNumArgOperands(call) || LLVMIsFunctionVarArg(type)) return false;
    if (LLVMGetInstructionCallConv(call) != LLVMGetFunctionCallConv(function)) return false;
    for (unsigned index = 0; index < count; index++) {
        if (!pass_alike(LLVMTypeOf(LLVMGetOperand(call, index)), LLVMTypeOf(LLVMGetParam(function, index))))
            return false;
        static const char *const passing[] = {"sret", "byval", "zeroext", "signext"};
        for (size_t name = 0; name < sizeof passing / sizeof *passing; name++)
            if (code_argument_has_attribute(call, index, passing[name]) !=
                (code_attribute_at(function, index + 1, passing[name]) != NULL))
                return false;
    }
    return pass_alike(LLVMTypeOf(call), LLVMGetReturnType(type));
}

static bool returns_retained(const char *selector) {
    static const char *const families[] = {"alloc", "copy", "init", "mutableCopy", "new"};
    for (size_t index = 0; index < sizeof families / sizeof *families; index++)
        if (selector_has_family(selector, families[index])) return true;
    return false;
}

// Null if the body can take the call's place.
static const char *objection_to(Module *module, LLVMValueRef call, LLVMValueRef function, const char *selector) {
    if (!fits(call, function)) return "the method has other types than the send";
    const Body *body = bodies_find(&module->bodies, function);
    if (body->obstacle) return "the method cannot be copied, or is compiled without the optimiser";
    bool passes_on = send_claim(call) == CLAIM_NONE && send_result_may_be_handed_over(call);
    if (passes_on && body->may_hand_over && !(selector && returns_retained(selector)))
        return "its result goes straight to the caller";
    return NULL;
}

static bool may_receive(const Choice *choice, const Method *method, const Method *inherited) {
    if (!choice->receiver.cls) return !method->owner->is_meta;
    if (method == inherited) return true;
    return !choice->receiver.is_exact && method->owner != choice->receiver.cls &&
           class_descends_from(method->owner, choice->receiver.cls);
}

static void find_targets(Module *module, Choice *choice) {
    const Classes *classes = &module->classes;
    const char *selector = choice->send.selector;
    const Method *inherited = classes_look_up(classes, choice->receiver.cls, selector);
    choice->reason = classes->is_whole_program ? "no class of the program implements it for this receiver"
                                               : "no class in this file implements it for this receiver";
    for (const Method *method = classes_methods_for(classes, selector); method; method = method->next_with_selector) {
        if (!may_receive(choice, method, inherited)) continue;
        const char *objection = objection_to(module, choice->send.call, method->function, selector);
        if (objection) {
            choice->reason = objection;
        } else if (choice->target_count < MOST_TARGETS) {
            choice->bodies[choice->target_count] = bodies_find(&module->bodies, method->function);
            choice->targets[choice->target_count++] = method;
        } else {
            choice->reason = "too many classes implement it";
            choice->target_count = 0;
            return;
        }
    }
    // A receiver that was declared as a superclass has been cast.
    if (choice->target_count == 1 && choice->targets[0] != inherited)
        choice->receiver = (Guess){choice->targets[0]->owner, false};
}

// 0 unless every target is an accessor, and all are of one kind.
static unsigned common_access(const Choice *choice) {
    for (unsigned index = 0; index < choice->target_count; index++)
        if (choice->targets[index]->accessor.kind != choice->targets[0]->accessor.kind) return 0;
    return choice->targets[0]->accessor.kind;
}

static void choose_for_send(Module *module, const Frame *frame, Choice *choice) {
    const Send *send = &choice->send;
    if (send->super_lookup)
        choice->receiver = (Guess){frame->method ? frame->method->owner->superclass : NULL, true};
    else
        choice->receiver = receivers_guess(&module->classes, frame, send->receiver);
    choice->reason = "the superclass is not known";
    if (send->super_lookup && !choice->receiver.cls) return;
    if (shortcut_exists_for_send(&module->classes, send, choice->receiver)) {
        choice->kind = CHOICE_SHORTCUT;
        return;
    }

    // Without a declaration, a method of one file says little about a receiver, and a bypass serves any class.
    bool is_certain = choice->receiver.cls || module->classes.is_whole_program;
    find_targets(module, choice);
    unsigned known = choice->target_count ? common_access(choice) : 0;
    bool may_bypass = choice->target_count ? known && !(is_certain && choice->target_count == 1)
                                           : !choice->receiver.cls || !choice->receiver.cls->is_meta;
    choice->access = may_bypass ? bypass_access_for(send, known) : 0;
    if (choice->access)
        choice->kind = CHOICE_BYPASS;
    else if (choice->target_count)
        choice->kind = choice->target_count == 1 ? CHOICE_METHOD : CHOICE_DISPATCH;
}

// A function of a shared library can be replaced by one of another image, and a weak one by the linker.
static bool has_final_body(LLVMModuleRef module, LLVMValueRef function) {
    if (LLVMIsDeclaration(function)) return false;
    if (LLVMGetLinkage(function) == LLVMInternalLinkage) return true;
    return LLVMGetLinkage(function) == LLVMExternalLinkage && code_is_for_executable(module);
}

static bool has_better_variant(Module *module, LLVMValueRef call) {
    LLVMValueRef function = LLVMIsAFunction(ir_strip_casts(LLVMGetCalledValue(call)));
    if (!function || !has_final_body(module->module, function) || objection_to(module, call, function, NULL))
        return false;
    return send_claim(call) != CLAIM_NONE || bodies_find(&module->bodies, function)->borrowable;
}

void choice_make(Module *module, const Frame *frame, LLVMValueRef call, Choice *choice) {
    choice->kind = CHOICE_NONE;
    choice->reason = NULL;
    choice->target_count = 0;
    choice->receiver = (Guess){0};
    if (send_claim(call) == CLAIM_UNKNOWN) return;
    if (send_read(call, &choice->send)) {
        choose_for_send(module, frame, choice);
        return;
    }
    choice->send = (Send){.call = call};
    if (shortcut_exists_for_call(&module->classes, frame, call, &choice->receiver))
        choice->kind = CHOICE_SHORTCUT;
    else if (has_better_variant(module, call))
        choice->kind = CHOICE_FUNCTION;
}
