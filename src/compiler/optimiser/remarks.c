#include "optimiser/remarks.h"
#include "ir.h"
#include "optimiser/remark_fields.h"
#include <llvm-c/DebugInfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_words[REMARK_KIND_COUNT] = {
    [REMARK_INLINED] = "inlined",   [REMARK_DIRECT] = "direct",     [REMARK_BYPASSED] = "bypassed",
    [REMARK_EXPANDED] = "expanded", [REMARK_DEFERRED] = "deferred", [REMARK_LEFT] = "left",
};

bool remarks_are_wanted;

__attribute__((constructor)) static void read_environment(void) { remarks_are_wanted = getenv("HOLDFAST_REMARKS"); }

// The name of the selector that an argument was loaded from, or null.
static const char *selector_in(LLVMValueRef argument) {
    LLVMValueRef load = LLVMIsALoadInst(ir_strip_casts(argument));
    if (!load) return NULL;
    LLVMValueRef slot = ir_strip_casts(LLVMGetOperand(load, 0));
    if (ir_name_after(slot, "OBJC_SELECTOR_REFERENCES_")) return ir_string(ir_strip_casts(LLVMGetInitializer(slot)));
    return ir_name_after(slot, ".holdfast_selector_");
}

// It tells apart the sends at one place in the source, such as the two of `a.b += 1`.
static const char *selector_of(LLVMValueRef call) {
    // The address for a returned structure may precede the receiver.
    for (unsigned index = 1; index <= 2 && index < LLVMGetNumArgOperands(call); index++) {
        const char *name = selector_in(LLVMGetOperand(call, index));
        if (name) return name;
    }
    return "";
}

// Whether every way to the block leads through a landing pad. The answer is no once the budget of blocks is spent,
// which also ends the walk around a loop.
static bool is_exceptional(LLVMBasicBlockRef block, int *budget) {
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
    if (LLVMIsALandingPadInst(first)) return true;
    bool has_predecessor = false;
    IR_EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        LLVMValueRef branch = LLVMIsAInstruction(LLVMGetUser(use));
        LLVMBasicBlockRef predecessor = branch ? LLVMGetInstructionParent(branch) : NULL;
        if (!predecessor) continue;
        if (--*budget < 0 || !is_exceptional(predecessor, budget)) return false;
        has_predecessor = true;
    }
    return has_predecessor;
}

static LLVMMetadataRef text_node(LLVMContextRef context, const char *text) {
    return LLVMMDStringInContext2(context, text, strlen(text));
}

void remarks_add(LLVMValueRef call, RemarkKind kind, const char *format, ...) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call);
    LLVMValueRef function = LLVMGetBasicBlockParent(block);
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(call), scope = LLVMGetSubprogram(function);
    if (!location && scope) location = LLVMDIBuilderCreateDebugLocation(context, 0, 0, scope, NULL);
    if (!location) return;
    va_list arguments;
    va_start(arguments, format);
    char *detail;
    if (vasprintf(&detail, format, arguments) < 0) ir_fail("out of memory");
    va_end(arguments);

    IR_TEXT identity = ir_format("%p", (void *)call);
    int budget = 500;
    LLVMMetadataRef fields[REMARK_FIELD_COUNT] = {
        [REMARK_FIELD_ACTION] = text_node(context, kind_words[kind]),
        [REMARK_FIELD_DETAIL] = text_node(context, detail),
        [REMARK_FIELD_CALLEE] = text_node(context, ir_name(ir_strip_casts(LLVMGetCalledValue(call)))),
        [REMARK_FIELD_SELECTOR] = text_node(context, selector_of(call)),
        [REMARK_FIELD_EXCEPTION] = text_node(context, is_exceptional(block, &budget) ? "yes" : ""),
        [REMARK_FIELD_IDENTITY] = text_node(context, identity),
        [REMARK_FIELD_LOCATION] = location,
    };
    LLVMMetadataRef node = LLVMMDNodeInContext2(context, fields, REMARK_FIELD_COUNT);
    LLVMAddNamedMetadataOperand(module, REMARKS_METADATA, LLVMMetadataAsValue(context, node));
    free(detail);
}
