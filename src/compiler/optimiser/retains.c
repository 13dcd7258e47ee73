#include "optimiser/retains.h"
#include "base/optimiser_abi.h"
#include "optimiser/detour.h"
#include "optimiser/fast_paths.h"
#include "optimiser/remarks.h"
#include "optimiser/retain_plan.h"
#include "optimiser/sends.h"
#include "optimiser/versions.h"
#include <stdlib.h>

typedef struct {
    LLVMValueRef call;
    Step step;
    Slots in_use;
} Change;

typedef struct {
    LLVMModuleRef module;
    Plan plan;
    LLVMValueRef slots[PLAN_MOST_SLOTS], list;
    // The plan reads the code as it was, so these instructions are changed last.
    IrValues deferred;
    Change *changes;
    unsigned change_count;
} Pass;

static LLVMValueRef build_read(const Pass *pass, LLVMBuilderRef builder, unsigned slot) {
    return LLVMBuildLoad2(builder, ir_pointer_type(pass->module), pass->slots[slot], "");
}

static void build_clear(const Pass *pass, LLVMBuilderRef builder, unsigned slot) {
    LLVMBuildStore(builder, LLVMConstNull(ir_pointer_type(pass->module)), pass->slots[slot]);
}

static void build_flush(const Pass *pass, LLVMBuilderRef builder, Slots slots, bool is_rare) {
    for (unsigned slot = 0; slot < pass->plan.slot_count; slot++) {
        if (!(slots >> slot & 1)) continue;
        LLVMValueRef object = build_read(pass, builder, slot);
        if (slot == CALLERS_SLOT)
            fast_path_build(builder, FAST_RETAIN_FOR_CALLERS, &object, 1);
        else if (is_rare)
            fast_path_build(builder, FAST_RETAIN_RARELY, &object, 1);
        else
            code_build_retain(builder, object);
        build_clear(pass, builder, slot);
    }
}

static void add_slots(Pass *pass, LLVMValueRef function, bool takes_retains) {
    IR_BUILDER builder = ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    for (unsigned slot = 0; slot < pass->plan.slot_count; slot++)
        pass->slots[slot] = LLVMBuildAlloca(builder, ir_pointer_type(pass->module), "");
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
    LLVMPositionBuilderBefore(builder, first);
    for (unsigned slot = 0; slot < pass->plan.slot_count; slot++) build_clear(pass, builder, slot);
    if (!takes_retains) return;
    LLVMValueRef list = LLVMGetParam(function, send_self_parameter(function) + 1);
    LLVMBuildStore(builder, code_build_cast(builder, list, ir_pointer_type(pass->module)), pass->slots[CALLERS_SLOT]);
}

static LLVMValueRef build_field(const Pass *pass, LLVMBuilderRef builder, size_t offset, LLVMTypeRef type) {
    return code_build_address(builder, pass->list, LLVMConstInt(ir_integer_type(pass->module, 64), offset, false),
                              type);
}

// All the function's calls share one HfDeferredRetains.
static void add_list(Pass *pass, LLVMValueRef function) {
    unsigned longest = 0;
    for (const Change *change = pass->changes; change < pass->changes + pass->change_count; change++) {
        unsigned length = 0;
        for (Slots slots = change->in_use >> (CALLERS_SLOT + 1); slots; slots &= slots - 1) length++;
        if (change->step.action == STEP_PASS && length > longest) longest = length;
    }
    IR_BUILDER builder = ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    unsigned words = sizeof(HfDeferredRetains) / sizeof(void *) + longest;
    pass->list = LLVMBuildAlloca(builder, LLVMArrayType(ir_pointer_type(pass->module), words), "");
}

// The slots are clear during the call, since the callee makes the retains before it throws.
static void pass_retains(const Pass *pass, LLVMValueRef call, Slots in_use) {
    IR_BUILDER builder = ir_builder_before(call);
    LLVMTypeRef pointer = ir_pointer_type(pass->module), word = ir_integer_type(pass->module, 64);
    unsigned argument = code_argument_has_attribute(call, 0, "sret") + 1, count = 0;
    LLVMValueRef values[PLAN_MOST_SLOTS], list = values[CALLERS_SLOT] = build_read(pass, builder, CALLERS_SLOT);
    build_clear(pass, builder, CALLERS_SLOT);
    for (unsigned slot = CALLERS_SLOT + 1; slot < pass->plan.slot_count; slot++) {
        if (!(in_use >> slot & 1)) continue;
        values[slot] = build_read(pass, builder, slot);
        size_t offset = offsetof(HfDeferredRetains, objects) + count++ * sizeof(void *);
        LLVMBuildStore(builder, values[slot], build_field(pass, builder, offset, pointer));
        build_clear(pass, builder, slot);
    }
    if (count) {
        LLVMBuildStore(builder, list, build_field(pass, builder, offsetof(HfDeferredRetains, callers), pointer));
        LLVMBuildStore(builder, LLVMConstInt(word, count, false),
                       build_field(pass, builder, offsetof(HfDeferredRetains, count), word));
        list = pass->list;
    }
    LLVMSetOperand(call, argument, code_build_cast(builder, list, LLVMTypeOf(LLVMGetOperand(call, argument))));

    LLVMPositionBuilderBefore(builder, LLVMIsACallInst(call) ? LLVMGetNextInstruction(call)
                                                             : LLVMGetFirstInstruction(LLVMGetNormalDest(call)));
    // Making the callers' retains a second time does nothing.
    LLVMBuildStore(builder, values[CALLERS_SLOT], pass->slots[CALLERS_SLOT]);
    if (!count) return;
    LLVMValueRef left =
        LLVMBuildLoad2(builder, word, build_field(pass, builder, offsetof(HfDeferredRetains, count), word), "");
    LLVMValueRef were_made = LLVMBuildIsNull(builder, left, "");
    for (unsigned slot = CALLERS_SLOT + 1; slot < pass->plan.slot_count; slot++)
        if (in_use >> slot & 1)
            LLVMBuildStore(builder, LLVMBuildSelect(builder, were_made, LLVMConstNull(pointer), values[slot], ""),
                           pass->slots[slot]);
}

// Returns the slots that may be in use at the block's end.
static Slots rewrite_block(Pass *pass, LLVMBasicBlockRef block, Slots in_use) {
    // One join is enough, and none may come between an exit and its send.
    bool may_join = true;
    IR_EACH_INSTRUCTION(instruction, block) {
        Step step = plan_step(&pass->plan, instruction, in_use);
        if (step.action == STEP_CANCEL || step.action == STEP_TRY_RELEASE) {
            pass->changes[pass->change_count++] = (Change){instruction, step, in_use};
        } else if (step.action == STEP_PASS) {
            IR_BUILDER builder = ir_builder_before(instruction);
            build_flush(pass, builder, in_use & ~step.after, false);
            pass->changes[pass->change_count++] = (Change){instruction, step, step.after};
        } else if (step.action == STEP_DEFER) {
            IR_BUILDER builder = ir_builder_before(instruction);
            LLVMBuildStore(builder, LLVMGetOperand(instruction, 0), pass->slots[step.slot]);
            ir_values_add(&pass->deferred, instruction);
        } else if (plan_is_barrier(instruction)) {
            IR_BUILDER builder = ir_builder_before(instruction);
            bool is_exit = versions_mark_of(instruction) == MARK_EXIT;
            // The callers go on waiting after a return.
            Slots flushed = LLVMIsAReturnInst(instruction) ? in_use & ~((Slots)1 << CALLERS_SLOT) : in_use;
            build_flush(pass, builder, flushed, is_exit);
            if (may_join && !is_exit && code_is_call(instruction)) versions_build_mark(builder, MARK_JOIN);
            may_join = false;
        }
        in_use = step.after;
    }
    return in_use;
}

// The phis of a block take their values at once, so every slot is read before any is written.
static void build_moves(const Pass *pass, LLVMBuilderRef builder, const Edge *edge) {
    LLVMValueRef objects[PLAN_MOST_SLOTS];
    build_flush(pass, builder, edge->displaced, true);
    for (unsigned move = 0; move < edge->count; move++)
        objects[move] = build_read(pass, builder, edge->moves[move].from);
    for (unsigned move = 0; move < edge->count; move++) build_clear(pass, builder, edge->moves[move].from);
    for (unsigned move = 0; move < edge->count; move++)
        LLVMBuildStore(builder, objects[move], pass->slots[edge->moves[move].to]);
}

static void rewrite_edges(const Pass *pass, LLVMBasicBlockRef block, Slots in_use) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned index = 0; in_use && index < code_normal_successors(terminator); index++) {
        LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, index);
        Edge edge;
        plan_edge(&pass->plan, block, successor, in_use, &edge);
        if (!edge.count) continue;
        IR_BUILDER builder = ir_builder_before(LLVMGetBasicBlockTerminator(code_split_edge(block, successor)));
        build_moves(pass, builder, &edge);
    }
}

static void skip_if_deferred(const Pass *pass, const Detour *detour, LLVMValueRef object, unsigned slot) {
    LLVMBasicBlockRef cancelled = code_add_block_before(detour->failed), owned = code_add_block_before(detour->failed);
    LLVMValueRef is_deferred =
        LLVMBuildICmp(detour->builder, LLVMIntEQ, build_read(pass, detour->builder, slot), object, "");
    code_build_likely_branch(detour->builder, is_deferred, cancelled, owned);
    LLVMPositionBuilderAtEnd(detour->builder, cancelled);
    build_clear(pass, detour->builder, slot);
    LLVMBuildBr(detour->builder, detour->after);
    LLVMPositionBuilderAtEnd(detour->builder, owned);
}

static void cancel_release(const Pass *pass, const Change *change) {
    LLVMValueRef release = change->call, object = LLVMGetOperand(release, 0);
    bool may_be_deferred = change->step.action == STEP_CANCEL;
    remark(release, may_be_deferred ? REMARK_DEFERRED : REMARK_EXPANDED, "%s", "");
    Detour detour = detour_open(release, release, DETOUR_REJOINS);
    if (may_be_deferred) skip_if_deferred(pass, &detour, object, change->step.slot);
    // This keeps the other retains waiting. So a loop that began with a real reference stops counting.
    detour_require(&detour, fast_path_build_counting(detour.builder, FAST_TRY_RELEASE, object));
    detour_close(&detour, NULL);

    IR_BUILDER builder = ir_builder_before(release);
    build_flush(pass, builder, change->in_use, true);
    fast_path_build(builder, FAST_RELEASE_RARELY, &object, 1);
    LLVMInstructionEraseFromParent(release);
}

void retains_defer(LLVMValueRef function, bool takes_retains) {
    Pass pass = {.module = LLVMGetGlobalParent(function),
                 .plan = plan_make(function, takes_retains),
                 .changes = ir_allocate(code_size(function), sizeof *pass.changes)};
    add_slots(&pass, function, takes_retains);
    for (unsigned index = 0; index < pass.plan.blocks.count; index++) {
        LLVMBasicBlockRef block = LLVMValueAsBasicBlock(pass.plan.blocks.items[index]);
        rewrite_edges(&pass, block, rewrite_block(&pass, block, pass.plan.at_entry[index]));
    }
    add_list(&pass, function);
    for (const Change *change = pass.changes + pass.change_count; change-- > pass.changes;) {
        if (change->step.action == STEP_PASS)
            pass_retains(&pass, change->call, change->in_use);
        else
            cancel_release(&pass, change);
    }
    for (unsigned index = 0; index < pass.deferred.count; index++) {
        LLVMValueRef retain = pass.deferred.items[index];
        remark(retain, REMARK_DEFERRED, "%s", "");
        LLVMReplaceAllUsesWith(retain, LLVMGetOperand(retain, 0));
        LLVMInstructionEraseFromParent(retain);
    }
    plan_free(&pass.plan);
    free((void *)pass.deferred.items);
    free(pass.changes);
}
