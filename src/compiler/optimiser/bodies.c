#include "optimiser/bodies.h"
#include "optimiser/ownership.h"
#include "optimiser/results.h"
#include "optimiser/sends.h"
#include <llvm-c/Comdat.h>
#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTION_INDEX ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

static bool inspects_frame(LLVMValueRef call) {
    static const char *const prefixes[] = {"llvm.addressofreturnaddress",
                                           "llvm.frameaddress",
                                           "llvm.returnaddress",
                                           "llvm.va_start",
                                           "llvm.localescape",
                                           "llvm.eh.sjlj."};
    for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++)
        if (strncmp(code_callee_name(call), prefixes[index], strlen(prefixes[index])) == 0) return true;
    return false;
}

static bool must_stay_single(LLVMValueRef call) {
    LLVMValueRef callee = LLVMIsAFunction(ir_strip_casts(LLVMGetCalledValue(call)));
    return callee && (code_has_attribute(callee, "returns_twice") || code_has_attribute(callee, "noduplicate"));
}

// A second copy would define the label again.
static bool may_define_label(LLVMValueRef call) {
    if (!LLVMIsAInlineAsm(LLVMGetCalledValue(call))) return false;
    char *text = LLVMPrintValueToString(LLVMGetCalledValue(call));
    bool has_colon = strchr(text, ':');
    LLVMDisposeMessage(text);
    return has_colon;
}

static const char *find_obstacle(LLVMValueRef function) {
    if (code_is_left_alone(function)) return "is compiled without the optimiser";
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(instruction, block) {
            LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
            if (opcode == LLVMIndirectBr || opcode == LLVMCallBr) return "has a computed jump";
            if (!code_is_call(instruction)) continue;
            if (inspects_frame(instruction)) return "looks at its own frame";
            if (must_stay_single(instruction)) return "calls setjmp or the like";
            if (may_define_label(instruction)) return "has assembly with a label";
            if (code_edits->is_forced_tail_call(instruction)) return "has a forced tail call";
        }
    }
    return NULL;
}

static unsigned long long stack_size_of(LLVMValueRef function) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    unsigned long long size = 0;
    IR_EACH_INSTRUCTION(variable, LLVMGetEntryBasicBlock(function)) {
        LLVMValueRef count = LLVMIsAAllocaInst(variable) ? LLVMIsAConstantInt(LLVMGetOperand(variable, 0)) : NULL;
        if (count) size += LLVMConstIntGetZExtValue(count) * LLVMABISizeOfType(layout, LLVMGetAllocatedType(variable));
    }
    // An inlined body keeps its own copy of a structure that is passed in memory.
    for (unsigned index = 1; index <= LLVMCountParams(function); index++) {
        LLVMAttributeRef copied = code_attribute_at(function, index, "byval");
        if (copied) size += LLVMABISizeOfType(layout, LLVMGetTypeAttributeValue(copied));
    }
    return size;
}

Body *bodies_find(Bodies *bodies, LLVMValueRef function) {
    Body *body = map_find(&bodies->by_function, function);
    if (body) return body;
    body = ir_allocate(1, sizeof *body);
    *body = (Body){function, function, find_obstacle(function), .size = code_size(function), .next = bodies->first};
    bodies->first = body;
    map_put(&bodies->by_function, function, body);
    if (body->obstacle) return body;

    body->stack_size = stack_size_of(function);
    body->may_hand_over = results_may_be_handed_over(function);
    for (unsigned index = 0; index < LLVMCountParams(function) && index < MOST_PARAMETERS; index++) {
        IR_VALUES calls = ownership_of_parameter(LLVMGetParam(function, index));
        if (calls.count) body->borrowable |= (Parameters)(1U << index);
    }
    return body;
}

// Debuggers and profilers show a copy under its function's name, or that with the suffix.
static LLVMValueRef copy_function(LLVMValueRef source, const Body *body, const char *suffix) {
    LLVMValueRef copy = code_edits->copy_function(source);
    IR_TEXT name = ir_format("%s.%s", ir_name(body->function), suffix);
    LLVMSetValueName2(copy, name, strlen(name));
    LLVMSetVisibility(copy, LLVMDefaultVisibility);
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    LLVMSetComdat(copy, NULL);
    return copy;
}

void bodies_preserve(Bodies *bodies, LLVMValueRef function) {
    Body *body = bodies_find(bodies, function);
    if (body->original == function) body->original = copy_function(function, body, "original");
}

static void borrow(LLVMValueRef parameter) {
    IR_VALUES calls = ownership_of_parameter(parameter);
    for (unsigned index = 0; index < calls.count; index++) {
        LLVMValueRef call = calls.items[index];
        if (LLVMGetFirstUse(call)) LLVMReplaceAllUsesWith(call, LLVMGetOperand(call, 0));
        LLVMInstructionEraseFromParent(call);
    }
}

Variant *bodies_variant(Body *body, Parameters borrowed, bool owns_result, bool takes_retains) {
    for (Variant *known = body->variants; known; known = known->next)
        if (known->borrowed == borrowed && known->owns_result == owns_result && known->takes_retains == takes_retains)
            return known;
    Variant *variant = ir_allocate(1, sizeof *variant);
    *variant = (Variant){body, borrowed, owns_result, takes_retains, .next = body->variants};
    body->variants = variant;
    if (!borrowed && !owns_result && !takes_retains) return variant;

    variant->model = copy_function(body->original, body, "model");
    code_forget_effects(variant->model);
    for (unsigned index = 0; index < MOST_PARAMETERS; index++)
        if (borrowed >> index & 1) borrow(LLVMGetParam(variant->model, index));
    if (owns_result) results_return_retained(variant->model);
    return variant;
}

LLVMValueRef variant_model(const Variant *variant) { return variant->model ? variant->model : variant->body->original; }

// LLVM has noted that the parameter is not used.
static void forget_selector(LLVMValueRef method) {
    LLVMAttributeIndex index = send_self_parameter(method) + 2;
    unsigned count = LLVMGetAttributeCountAtIndex(method, index);
    LLVMAttributeRef *attributes = ir_allocate(count, sizeof *attributes);
    LLVMGetAttributesAtIndex(method, index, attributes);
    while (count--)
        if (!LLVMIsStringAttribute(attributes[count]))
            LLVMRemoveEnumAttributeAtIndex(method, index, LLVMGetEnumAttributeKind(attributes[count]));
    free((void *)attributes);
}

LLVMValueRef variant_callable(Bodies *bodies, Variant *variant) {
    if (!variant->model) return variant->body->function;
    if (!variant->callable) {
        variant->callable = copy_function(variant->model, variant->body, "direct");
        if (variant->takes_retains) forget_selector(variant->callable);
        map_put(&bodies->variant_by_callable, variant->callable, variant);
        ir_values_add(&bodies->new_callables, variant->callable);
    }
    return variant->callable;
}

// Whether `second` has all of the first one's attributes that are text, such as its processor and its rules for
// floating point. LLVM keeps one copy of each attribute.
static bool has_settings_of(LLVMValueRef second, LLVMValueRef first) {
    unsigned count = LLVMGetAttributeCountAtIndex(first, FUNCTION_INDEX);
    LLVMAttributeRef *attributes = ir_allocate(count, sizeof *attributes);
    LLVMGetAttributesAtIndex(first, FUNCTION_INDEX, attributes);
    bool has_all = true;
    for (unsigned index = 0; index < count; index++) {
        if (!LLVMIsStringAttribute(attributes[index])) continue;
        unsigned length;
        const char *name = LLVMGetStringAttributeKind(attributes[index], &length);
        has_all &= LLVMGetStringAttributeAtIndex(second, FUNCTION_INDEX, name, length) == attributes[index];
    }
    free((void *)attributes);
    return has_all;
}

bool bodies_can_inline(LLVMValueRef caller, const Body *callee) {
    static const char *const shared[] = {"ssp", "sspreq", "sspstrong", "strictfp", "null_pointer_is_valid"};
    for (size_t index = 0; index < sizeof shared / sizeof *shared; index++)
        if (code_has_attribute(caller, shared[index]) != code_has_attribute(callee->function, shared[index]))
            return false;
    if (LLVMHasPersonalityFn(caller) && LLVMHasPersonalityFn(callee->original) &&
        ir_strip_casts(LLVMGetPersonalityFn(caller)) != ir_strip_casts(LLVMGetPersonalityFn(callee->original)))
        return false;
    return !code_has_attribute(callee->function, "noinline") && has_settings_of(caller, callee->function) &&
           has_settings_of(callee->function, caller);
}

static void delete_if_unused(LLVMValueRef copy) {
    if (copy && !LLVMGetFirstUse(copy)) LLVMDeleteFunction(copy);
}

void bodies_free(Bodies *bodies) {
    for (Body *body = bodies->first, *next_body; body; body = next_body) {
        for (Variant *variant = body->variants, *next; variant; variant = next) {
            delete_if_unused(variant->model);
            delete_if_unused(variant->callable);
            next = variant->next;
            free(variant);
        }
        if (body->original != body->function) delete_if_unused(body->original);
        next_body = body->next;
        free(body);
    }
    map_clear(&bodies->by_function);
    map_clear(&bodies->variant_by_callable);
    free((void *)bodies->new_callables.items);
}
