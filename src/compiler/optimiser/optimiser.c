#include "optimiser/optimiser.h"
#include "optimiser/budget.h"
#include "optimiser/bypass.h"
#include "optimiser/retains.h"
#include <stdlib.h>

#define LOAD_FUNCTION "__holdfast_load_accessors"

// Programs may use priorities from 101 on.
enum { CONSTRUCTOR_PRIORITY = 100 };

static LLVMValueRef add_list(LLVMModuleRef module, const IrValues *elements) {
    if (!elements->count) return LLVMConstNull(ir_pointer_type(module));
    return code_add_constant(module, LLVMConstArray(LLVMTypeOf(elements->items[0]), elements->items, elements->count));
}

static void add_constructor(LLVMModuleRef module, const IrValues *accessors, const IrValues *tables) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef nothing = LLVMVoidTypeInContext(context), size = ir_integer_type(module, 64);
    LLVMValueRef constructor =
        LLVMAddFunction(module, ".holdfast_load_accessors", LLVMFunctionType(nothing, NULL, 0, false));
    LLVMSetLinkage(constructor, LLVMInternalLinkage);
    IR_BUILDER builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, constructor, ""));
    LLVMValueRef arguments[] = {add_list(module, accessors), LLVMConstInt(size, accessors->count, false),
                                add_list(module, tables), LLVMConstInt(size, tables->count, false)};
    code_build_call(builder, LOAD_FUNCTION, nothing, arguments, 4);
    LLVMBuildRetVoid(builder);

    LLVMValueRef fields[] = {LLVMConstInt(ir_integer_type(module, 32), CONSTRUCTOR_PRIORITY, false), constructor,
                             LLVMConstNull(ir_pointer_type(module))};
    LLVMValueRef entry = LLVMConstStructInContext(context, fields, 3, false);
    ir_append_to_list(module, "llvm.global_ctors", &entry, 1);
}

// The sends come grouped by function. Going backwards, the splitting of a long block moves each instruction once.
static void rewrite_functions(const IrValues *calls, const Methods *methods, IrValues *tables) {
    for (unsigned index = calls->count; index--;) {
        Send send;
        if (send_read(calls->items[index], methods, &send)) bypass_send(&send, tables);
        LLVMValueRef function = code_function_of(calls->items[index]);
        if (!index || code_function_of(calls->items[index - 1]) != function) retains_defer(function);
    }
}

void hf_optimise(LLVMModuleRef module, const HfBlockEdits *edits) {
    // Bitcode can be compiled again.
    if (LLVMGetNamedFunction(module, LOAD_FUNCTION)) return;
    code_edits = edits;
    Methods methods = methods_find(module);
    IrValues calls = budget_choose_sends(module, &methods), tables = {0};
    rewrite_functions(&calls, &methods, &tables);
    if (methods.accessors.count || tables.count) add_constructor(module, &methods.accessors, &tables);
    methods_free(&methods);
    free((void *)calls.items);
    free((void *)tables.items);
}
