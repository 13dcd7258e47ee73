// Remarks travel in the module, as the named metadata `holdfast.remarks`. Each is a node of the kind's word, the
// callee, the selector or "", the detail and the call's debug location.
#include "optimiser/remarks.h"
#include "ir.h"
#include <llvm-c/DebugInfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_words[REMARK_KIND_COUNT] = {
    [REMARK_INLINED] = "inlined",   [REMARK_DIRECT] = "direct",       [REMARK_BYPASSED] = "bypassed",
    [REMARK_CACHED] = "cached",     [REMARK_SHARED] = "shared",       [REMARK_EXPANDED] = "expanded",
    [REMARK_DEFERRED] = "deferred", [REMARK_CANCELLED] = "cancelled", [REMARK_LEFT] = "left",
};

bool remarks_are_wanted;

__attribute__((constructor)) static void read_environment(void) { remarks_are_wanted = getenv("HOLDFAST_REMARKS"); }

// The name of the selector that an argument was loaded from, or null. A selector's slot starts out pointing at its
// name.
static const char *selector_in(LLVMValueRef argument) {
    LLVMValueRef load = LLVMIsALoadInst(ir_strip_casts(argument));
    if (!load) return NULL;
    LLVMValueRef slot = ir_strip_casts(LLVMGetOperand(load, 0));
    if (!ir_name_after(slot, ".holdfast_selector_") && !ir_name_after(slot, "OBJC_SELECTOR_REFERENCES_")) return NULL;
    LLVMValueRef name = LLVMIsAGlobalVariable(ir_strip_casts(LLVMGetInitializer(slot)));
    return name && LLVMGetInitializer(name) ? ir_string(name) : NULL;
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

static LLVMMetadataRef text_node(LLVMContextRef context, const char *text) {
    return LLVMMDStringInContext2(context, text, strlen(text));
}

void remarks_add(LLVMValueRef call, RemarkKind kind, const char *format, ...) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(call);
    if (!location) return;
    va_list arguments;
    va_start(arguments, format);
    char *detail;
    if (vasprintf(&detail, format, arguments) < 0) ir_fail("out of memory");
    va_end(arguments);

    LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)));
    LLVMContextRef context = LLVMGetModuleContext(module);
    const char *callee = ir_name(ir_strip_casts(LLVMGetCalledValue(call)));
    LLVMMetadataRef fields[] = {text_node(context, kind_words[kind]), text_node(context, callee),
                                text_node(context, selector_of(call)), text_node(context, detail), location};
    LLVMMetadataRef node = LLVMMDNodeInContext2(context, fields, sizeof fields / sizeof *fields);
    LLVMAddNamedMetadataOperand(module, "holdfast.remarks", LLVMMetadataAsValue(context, node));
    free(detail);
}
