#include "optimiser/retains.h"
#include "optimiser/retain_plan.h"
#include <stdlib.h>

typedef struct {
    LLVMModuleRef module;
    Plan plan;
    LLVMValueRef array;
    // The plan reads the code as it was, so these instructions are changed last.
    IrValues deferred, cancelled;
    CodeMap slot_at, in_use_at; // for each of `cancelled`
} Pass;

static LLVMValueRef build_element(const Pass *pass, LLVMBuilderRef builder, unsigned slot) {
    LLVMValueRef offset = LLVMConstInt(ir_integer_type(pass->module, 64), slot * sizeof(void *), false);
    return code_build_address(builder, pass->array, offset, ir_pointer_type(pass->module));
}

static LLVMValueRef build_read(const Pass *pass, LLVMBuilderRef builder, unsigned slot) {
    return LLVMBuildLoad2(builder, ir_pointer_type(pass->module), build_element(pass, builder, slot), "");
}

static void build_write(const Pass *pass, LLVMBuilderRef builder, unsigned slot, LLVMValueRef object) {
    LLVMBuildStore(builder, object, build_element(pass, builder, slot));
}

static void build_clear(const Pass *pass, LLVMBuilderRef builder, unsigned slot) {
    build_write(pass, builder, slot, LLVMConstNull(ir_pointer_type(pass->module)));
}

// Also releases `released`, unless that is null.
static void build_flush(const Pass *pass, LLVMBuilderRef builder, Slots slots, LLVMValueRef released) {
    LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetModuleContext(pass->module));
    LLVMValueRef arguments[] = {released, build_element(pass, builder, 0),
                                LLVMConstInt(ir_integer_type(pass->module, 32), slots, false)};
    if (released)
        code_build_call(builder, "__holdfast_retain_deferred_and_release", nothing, arguments, 3);
    else
        code_build_call(builder, "__holdfast_retain_deferred", nothing, arguments + 1, 2);
}

static void add_array(Pass *pass, LLVMValueRef function) {
    IR_BUILDER builder = ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    pass->array = LLVMBuildAlloca(builder, LLVMArrayType(ir_pointer_type(pass->module), pass->plan.slot_count), "");
    for (unsigned slot = 0; slot < pass->plan.slot_count; slot++) build_clear(pass, builder, slot);
}

// Returns the slots that may be in use at the block's end.
static Slots rewrite_block(Pass *pass, LLVMBasicBlockRef block) {
    Slots in_use = code_map_get(&pass->plan.at_entry, LLVMBasicBlockAsValue(block));
    IR_EACH_INSTRUCTION(instruction, block) {
        Step step = plan_step(&pass->plan, instruction, in_use);
        if (step.action == STEP_CANCEL) {
            ir_values_add(&pass->cancelled, instruction);
            code_map_set(&pass->slot_at, instruction, step.slot);
            code_map_set(&pass->in_use_at, instruction, in_use);
        } else if (step.action == STEP_DEFER) {
            IR_BUILDER builder = ir_builder_before(instruction);
            build_write(pass, builder, step.slot, LLVMGetOperand(instruction, 0));
            ir_values_add(&pass->deferred, instruction);
        } else if (step.action == STEP_FLUSH) {
            IR_BUILDER builder = ir_builder_before(instruction);
            build_flush(pass, builder, in_use, NULL);
        }
        in_use = step.after;
    }
    return in_use;
}

// The phis of a block take their values at once, so every element is read before any is written.
static void build_moves(const Pass *pass, LLVMBuilderRef builder, const Edge *edge) {
    LLVMValueRef objects[PLAN_MOST_SLOTS];
    if (edge->displaced) build_flush(pass, builder, edge->displaced, NULL);
    for (unsigned move = 0; move < edge->count; move++)
        objects[move] = build_read(pass, builder, edge->moves[move].from);
    for (unsigned move = 0; move < edge->count; move++) build_clear(pass, builder, edge->moves[move].from);
    for (unsigned move = 0; move < edge->count; move++) build_write(pass, builder, edge->moves[move].to, objects[move]);
}

static void rewrite_edges(const Pass *pass, LLVMBasicBlockRef block, Slots in_use) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned index = 0; in_use && index < LLVMGetNumSuccessors(terminator); index++) {
        LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, index);
        Edge edge = plan_edge(&pass->plan, block, successor, in_use);
        if (!edge.count) continue;
        IR_BUILDER builder = ir_builder_before(LLVMGetBasicBlockTerminator(code_split_edge(block, successor)));
        build_moves(pass, builder, &edge);
    }
}

static void cancel_release(const Pass *pass, LLVMValueRef release) {
    unsigned slot = code_map_get(&pass->slot_at, release);
    LLVMValueRef object = LLVMGetOperand(release, 0);
    IR_BUILDER builder = ir_builder_before(release);
    build_flush(pass, builder, code_map_get(&pass->in_use_at, release), object);
    LLVMValueRef flush = LLVMGetPreviousInstruction(release);
    LLVMInstructionEraseFromParent(release);

    CodeDetour detour = code_isolate_call(flush);
    LLVMBasicBlockRef cancelled = code_add_block_before(detour.call);
    LLVMPositionBuilderAtEnd(builder, detour.before);
    LLVMValueRef is_deferred = LLVMBuildICmp(builder, LLVMIntEQ, build_read(pass, builder, slot), object, "");
    code_build_likely_branch(builder, is_deferred, cancelled, detour.call);
    LLVMPositionBuilderAtEnd(builder, cancelled);
    build_clear(pass, builder, slot);
    LLVMBuildBr(builder, detour.after);
}

void retains_defer(LLVMValueRef function) {
    Pass pass = {.module = LLVMGetGlobalParent(function), .plan = plan_make(function)};
    if (pass.plan.slot_count) {
        add_array(&pass, function);
        for (unsigned index = 0; index < pass.plan.blocks.count; index++) {
            LLVMBasicBlockRef block = LLVMValueAsBasicBlock(pass.plan.blocks.items[index]);
            rewrite_edges(&pass, block, rewrite_block(&pass, block));
        }
    }
    for (unsigned index = pass.cancelled.count; index--;) cancel_release(&pass, pass.cancelled.items[index]);
    for (unsigned index = 0; index < pass.deferred.count; index++) {
        LLVMValueRef retain = pass.deferred.items[index];
        LLVMReplaceAllUsesWith(retain, LLVMGetOperand(retain, 0));
        LLVMInstructionEraseFromParent(retain);
    }
    plan_free(&pass.plan);
    free((void *)pass.deferred.items);
    free((void *)pass.cancelled.items);
    free(pass.slot_at.entries);
    free(pass.in_use_at.entries);
}
