#include "optimiser/retain_plan.h"
#include "optimiser/fast_paths.h"
#include "optimiser/versions.h"
#include <stdlib.h>
#include <string.h>

// The first values of a function tend to live longest, so they never share their slots.
enum { UNSHARED_SLOTS = 16 };

// Dropping a value can make others useless, but any choice is a correct one.
enum { MOST_ROUNDS = 4 };

#define PASSES_RETAINS "holdfast-passes-retains"

void plan_pass_retains_to(LLVMValueRef call) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call));
    LLVMAttributeRef mark = LLVMCreateStringAttribute(context, PASSES_RETAINS, sizeof PASSES_RETAINS - 1, "", 0);
    LLVMAddCallSiteAttribute(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, mark);
}

static bool passes_retains(LLVMValueRef call) {
    return code_is_call(call) && LLVMGetCallSiteStringAttribute(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                                                PASSES_RETAINS, sizeof PASSES_RETAINS - 1);
}

// LLVM knows this of libc's computations, and works it out for the module's own functions.
static bool only_computes(LLVMValueRef function) {
    if (!code_has_attribute(function, "nofree") || !code_has_attribute(function, "willreturn")) return false;
    return code_has_attribute(function, "nounwind") &&
           (LLVMIsDeclaration(function) || code_has_attribute(function, "nosync"));
}

static bool is_harmless_call(LLVMValueRef call) {
    LLVMValueRef callee = LLVMIsAFunction(ir_strip_casts(LLVMGetCalledValue(call)));
    if (!callee) return false;
    if (ir_name_after(callee, "llvm.objc.")) return code_calls(call, "llvm.objc.retain");
    if (versions_mark_of(call) == MARK_IS_FAST || fast_path_called_by(call) != FAST_PATH_COUNT) return true;
    return only_computes(callee) && !ir_name_after(callee, "llvm.stackrestore");
}

bool plan_is_barrier(LLVMValueRef instruction) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall: return !is_harmless_call(instruction);
    case LLVMStore: return LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    case LLVMFence:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return true;
    // A branch stays in the function and runs nothing, unlike a return or an invoke.
    default: return LLVMIsATerminatorInst(instruction) && !code_is_branch(instruction);
    }
}

static bool is_call_of(LLVMValueRef instruction, const char *name) {
    return LLVMIsACallInst(instruction) && code_calls(instruction, name);
}

static LLVMValueRef counted_value(LLVMValueRef call) { return code_object_behind(LLVMGetOperand(call, 0)); }

// No bit for a value without a slot.
static Slots bit_of(const Plan *plan, LLVMValueRef value) {
    uintptr_t number = map_get(&plan->slots, value);
    return number ? (Slots)1 << (number - 1) : 0;
}

static unsigned slot_of(Slots bit) {
    return (unsigned)((uint64_t)bit ? __builtin_ctzll((uint64_t)bit) : 64 + __builtin_ctzll((uint64_t)(bit >> 64)));
}

Step plan_step(const Plan *plan, LLVMValueRef instruction, Slots in_use) {
    if (is_call_of(instruction, "llvm.objc.retain")) {
        Slots bit = bit_of(plan, counted_value(instruction));
        if (bit & ~in_use) return (Step){STEP_DEFER, slot_of(bit), in_use | bit};
    }
    if (in_use && is_call_of(instruction, "llvm.objc.release")) {
        Slots bit = bit_of(plan, counted_value(instruction));
        if (bit & in_use) return (Step){STEP_CANCEL, slot_of(bit), in_use & ~bit};
        return (Step){.action = STEP_TRY_RELEASE, .after = in_use};
    }
    if (passes_retains(instruction)) {
        // A tail call ends the frame that would hold the list, so it passes on only the callers' retains.
        bool ends_frame = LLVMIsACallInst(instruction) && LLVMIsTailCall(instruction);
        return (Step){.action = STEP_PASS, .after = ends_frame ? in_use & (Slots)1 << CALLERS_SLOT : in_use};
    }
    if (in_use && plan_is_barrier(instruction)) return (Step){.action = STEP_FLUSH};
    return (Step){.action = STEP_NOTHING, .after = in_use};
}

static LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block) {
    for (unsigned index = 0; index < LLVMCountIncoming(phi); index++)
        if (LLVMGetIncomingBlock(phi, index) == block) return code_object_behind(LLVMGetIncomingValue(phi, index));
    return NULL;
}

// Moves need a block of their own, which an edge from a switch, or one of a pair, cannot simply be given.
static bool can_hold_moves(LLVMBasicBlockRef from) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(from);
    if (LLVMGetInstructionOpcode(branch) != LLVMBr) return false;
    return LLVMGetNumSuccessors(branch) == 1 || LLVMGetSuccessor(branch, 0) != LLVMGetSuccessor(branch, 1);
}

void plan_edge(const Plan *plan, LLVMBasicBlockRef from, LLVMBasicBlockRef to, Slots in_use, Edge *edge) {
    edge->count = 0;
    edge->displaced = 0;
    edge->after = in_use;
    if (!in_use || !can_hold_moves(from)) return;
    Slots sources = 0, destinations = 0, filled = 0;
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        Slots destination = bit_of(plan, phi) & ~destinations;
        LLVMValueRef value = destination ? incoming_from(phi, from) : NULL;
        Slots source = value ? bit_of(plan, value) & ~sources : 0;
        if (!source || source == destination) continue;
        sources |= source;
        destinations |= destination;
        if (!(source & in_use)) continue;
        filled |= destination;
        edge->moves[edge->count].value = value;
        edge->moves[edge->count].phi = phi;
        edge->moves[edge->count].from = slot_of(source);
        edge->moves[edge->count++].to = slot_of(destination);
    }
    edge->displaced = in_use & ~sources & filled;
    edge->after = (in_use & ~sources) | filled;
}

// One pass over the blocks. Returns true if it has added to `at_entry` or to `useful`.
//
// A value is useful if its retain can meet a release, by that name or by that of a useful phi.
static bool propagate(Plan *plan, Map *useful) {
    bool changed = false;
    unsigned useful_before = useful->count;
    for (unsigned index = 0; index < plan->blocks.count; index++) {
        LLVMBasicBlockRef block = LLVMValueAsBasicBlock(plan->blocks.items[index]);
        Slots in_use = plan->at_entry[index];
        IR_EACH_INSTRUCTION(instruction, block) {
            Step step = plan_step(plan, instruction, in_use);
            if (step.action == STEP_CANCEL) map_set(useful, counted_value(instruction), true);
            in_use = step.after;
        }
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        for (unsigned number = 0; in_use && number < code_normal_successors(terminator); number++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, number);
            Edge edge;
            plan_edge(plan, block, successor, in_use, &edge);
            for (unsigned move = 0; move < edge.count; move++)
                if (map_get(useful, edge.moves[move].phi)) map_set(useful, edge.moves[move].value, true);
            Slots *known = &plan->at_entry[map_get(&plan->positions, LLVMBasicBlockAsValue(successor))];
            if (!(edge.after & ~*known)) continue;
            *known |= edge.after;
            changed = true;
        }
    }
    return changed || useful->count != useful_before;
}

// Every retained value, and every phi of pointers. A value may come twice.
static IrValues find_candidates(const IrValues *blocks) {
    IrValues candidates = {0};
    for (unsigned index = 0; index < blocks->count; index++) {
        IR_EACH_INSTRUCTION(instruction, LLVMValueAsBasicBlock(blocks->items[index])) {
            if (LLVMIsAPHINode(instruction) && code_is_pointer(instruction)) ir_values_add(&candidates, instruction);
            if (!is_call_of(instruction, "llvm.objc.retain")) continue;
            // A block on the stack ends with its scope, whatever its count.
            LLVMValueRef value = counted_value(instruction);
            if (!LLVMIsAConstant(value) && !LLVMIsAAllocaInst(value)) ir_values_add(&candidates, value);
        }
    }
    return candidates;
}

static void assign_slots(Plan *plan, const IrValues *values) {
    map_clear(&plan->slots);
    unsigned next = plan->slot_count = CALLERS_SLOT + 1;
    for (unsigned index = 0; index < values->count; index++) {
        if (map_get(&plan->slots, values->items[index])) continue;
        map_set(&plan->slots, values->items[index], ++next);
        if (next > plan->slot_count) plan->slot_count = next;
        if (next == PLAN_MOST_SLOTS) next = UNSHARED_SLOTS;
    }
}

// Returns true if any was removed.
static bool keep_only(IrValues *values, const Map *kept) {
    unsigned count = values->count;
    values->count = 0;
    for (unsigned index = 0; index < count; index++)
        if (map_get(kept, values->items[index])) values->items[values->count++] = values->items[index];
    return values->count < count;
}

Plan plan_make(LLVMValueRef function, bool takes_retains) {
    Plan plan = {.blocks = code_normal_blocks(function)};
    plan.at_entry = ir_allocate(plan.blocks.count, sizeof *plan.at_entry);
    for (unsigned index = 0; index < plan.blocks.count; index++)
        map_set(&plan.positions, plan.blocks.items[index], index);
    IrValues values = find_candidates(&plan.blocks);
    bool is_final = false;
    for (unsigned round = 1; !is_final; round++) {
        assign_slots(&plan, &values);
        memset(plan.at_entry, 0, plan.blocks.count * sizeof *plan.at_entry);
        plan.at_entry[0] = (Slots)takes_retains << CALLERS_SLOT;
        Map useful = {0};
        while (propagate(&plan, &useful)) {
        }
        is_final = round == MOST_ROUNDS || !keep_only(&values, &useful);
        map_clear(&useful);
    }
    free((void *)values.items);
    return plan;
}

void plan_free(Plan *plan) {
    free((void *)plan->blocks.items);
    map_clear(&plan->slots);
    map_clear(&plan->positions);
    free(plan->at_entry);
}
