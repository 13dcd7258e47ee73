#include "optimiser/optimiser.h"
#include "optimiser/budget.h"
#include "optimiser/fast_paths.h"
#include "optimiser/function.h"
#include "optimiser/layout.h"
#include "optimiser/versions.h"
#include <stdlib.h>

#define LOAD_ACCESSORS "__holdfast_load_accessor_tables"
#define LOAD_GUARDS "__holdfast_load_guards"

// Programs may use priorities from 101 on.
enum { CONSTRUCTOR_PRIORITY = 100 };

// The most instructions to inline into one function.
enum { MOST_ROOM = 800 };

// A list is two arguments: its address and its length.
static void describe_list(LLVMModuleRef module, const IrValues *elements, LLVMValueRef *arguments) {
    arguments[0] = LLVMConstNull(ir_pointer_type(module));
    if (elements->count)
        arguments[0] =
            code_add_constant(module, LLVMConstArray(LLVMTypeOf(elements->items[0]), elements->items, elements->count));
    arguments[1] = LLVMConstInt(ir_integer_type(module, 64), elements->count, false);
}

static void add_constructor(const Module *state, const IrValues *accessors) {
    LLVMModuleRef module = state->module;
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef nothing = LLVMVoidTypeInContext(context);
    LLVMValueRef constructor =
        LLVMAddFunction(module, ".holdfast_load_tables", LLVMFunctionType(nothing, NULL, 0, false));
    LLVMSetLinkage(constructor, LLVMInternalLinkage);
    IR_BUILDER builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, constructor, ""));
    LLVMValueRef arguments[4];
    if (accessors->count || state->accessor_tables.count) {
        describe_list(module, accessors, arguments);
        describe_list(module, &state->accessor_tables, arguments + 2);
        code_build_call(builder, LOAD_ACCESSORS, nothing, arguments, 4);
    }
    if (state->guards.descriptions.count) {
        describe_list(module, &state->guards.descriptions, arguments);
        code_build_call(builder, LOAD_GUARDS, nothing, arguments, 2);
    }
    LLVMBuildRetVoid(builder);

    LLVMValueRef fields[] = {LLVMConstInt(ir_integer_type(module, 32), CONSTRUCTOR_PRIORITY, false), constructor,
                             LLVMConstNull(ir_pointer_type(module))};
    LLVMValueRef entry = LLVMConstStructInContext(context, fields, 3, false);
    ir_append_to_list(module, "llvm.global_ctors", &entry, 1);
}

// Returns how much the function has grown.
static long optimise(Module *module, Candidate candidate, long allowance) {
    Regions regions = budget_affordable(&candidate, allowance);
    long size = code_size(candidate.function);
    // An instruction that is inlined becomes several.
    long room = allowance > 0 ? allowance / 4 : 0;
    function_optimise(module, candidate.function, regions, room < MOST_ROOM ? (unsigned)room : MOST_ROOM);
    return code_size(candidate.function) - size;
}

static void optimise_functions(Module *module) {
    Budget budget = budget_make(module);
    long allowance = budget.allowance;
    unsigned callables_done = 0;
    for (unsigned index = 0; index < budget.count; index++) {
        allowance -= optimise(module, budget.candidates[index], allowance);
        while (callables_done < module->bodies.new_callables.count) {
            LLVMValueRef callable = module->bodies.new_callables.items[callables_done++];
            allowance -= code_size(callable);
            allowance -= optimise(module, budget_rate(module, callable), allowance);
        }
    }
    free(budget.candidates);
}

bool hf_is_optimised(LLVMModuleRef module) {
    return LLVMGetNamedFunction(module, LOAD_ACCESSORS) || LLVMGetNamedFunction(module, LOAD_GUARDS);
}

void hf_optimise(LLVMModuleRef module, const HfEdits *edits, bool is_whole_program) {
    if (hf_is_optimised(module) || !fast_paths_exist_for(module)) return;
    code_edits = edits;
    Module state = {module, classes_read(module, is_whole_program), .guards = {.module = module}};
    layout_predict(&state.classes);
    optimise_functions(&state);

    IR_VALUES accessors = {0};
    for (const Method *method = state.classes.methods; method; method = method->next)
        if (method->accessor.kind) ir_values_add(&accessors, method->accessor.description);
    if (accessors.count || state.accessor_tables.count || state.guards.descriptions.count)
        add_constructor(&state, &accessors);

    bodies_free(&state.bodies);
    fast_paths_finish(module);
    versions_finish(module);
    guards_free(&state.guards);
    classes_free(&state.classes);
    free((void *)state.accessor_tables.items);
}
