#include "optimiser/versions.h"
#include "optimiser/fast_paths.h"
#include "optimiser/remarks.h"
#include "optimiser/sends.h"
#include <stdlib.h>
#include <string.h>

#define MARK_PREFIX "holdfast.mark."

static const char *const mark_names[] = {[MARK_IS_FAST] = MARK_PREFIX "is_fast",
                                         [MARK_EXIT] = MARK_PREFIX "exit",
                                         [MARK_JOIN] = MARK_PREFIX "join",
                                         [MARK_BARRIER] = MARK_PREFIX "barrier"};

LLVMValueRef versions_build_mark(LLVMBuilderRef builder, Mark mark) {
    LLVMContextRef context = LLVMGetModuleContext(code_module_of(LLVMGetInsertBlock(builder)));
    LLVMTypeRef result = mark == MARK_IS_FAST ? LLVMInt1TypeInContext(context) : LLVMVoidTypeInContext(context);
    return code_build_call(builder, mark_names[mark], result, NULL, 0);
}

Mark versions_mark_of(LLVMValueRef instruction) {
    const char *name = code_callee_name(instruction);
    if (strncmp(name, MARK_PREFIX, sizeof MARK_PREFIX - 1) != 0) return MARK_NONE;
    Mark mark = 0;
    while (strcmp(name, mark_names[mark]) != 0) mark++;
    return mark;
}

static void build_fence(LLVMBuilderRef builder) {
    LLVMBuildFence(builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
}

// A load of this kind may learn that another thread has changed a class. Returns true if the block has a check.
static bool fence_shared_loads(LLVMBasicBlockRef block) {
    bool has_check = false;
    IR_EACH_INSTRUCTION(instruction, block) {
        has_check |= fast_path_is_check(fast_path_called_by(instruction));
        if (!LLVMIsALoadInst(instruction) || send_loads_selector(instruction)) continue;
        if (!LLVMGetVolatile(instruction) && LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic) continue;
        IR_BUILDER builder = ir_builder_before(LLVMGetNextInstruction(instruction));
        build_fence(builder);
    }
    return has_check;
}

// A loop whose sends are gone must still see what other threads do to its classes and ivars. A fence that is only for
// the compiler costs no instruction.
static void mark_loops(LLVMValueRef function) {
    IR_VALUES blocks = code_normal_blocks(function);
    Map ends = code_loop_ends(&blocks);
    // For each position, that of the next block with a check, and the end of the loops that begin from there on.
    unsigned next_check = blocks.count;
    unsigned *reach = ir_allocate(blocks.count, sizeof *reach);
    for (unsigned index = blocks.count; index--;) {
        LLVMBasicBlockRef block = LLVMValueAsBasicBlock(blocks.items[index]);
        if (fence_shared_loads(block)) next_check = index;
        reach[index] = (unsigned)map_get(&ends, blocks.items[index]);
        if (!reach[index]) continue;
        // An inner loop may end after the outer one's last backward branch.
        for (unsigned inner = index + 1; inner < reach[index]; inner++)
            if (reach[inner] > reach[index]) reach[index] = reach[inner];

        LLVMValueRef first = LLVMGetFirstInstruction(block);
        while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
        if (LLVMIsALandingPadInst(first)) continue;
        IR_BUILDER builder = ir_builder_before(first);
        versions_build_mark(builder, MARK_JOIN);
        if (next_check < reach[index]) build_fence(builder);
    }
    free(reach);
    map_clear(&ends);
}

static bool begins_with(LLVMBasicBlockRef block, Mark mark) {
    return versions_mark_of(LLVMGetFirstInstruction(block)) == mark;
}

// Exits come first.
static IrValues find_slow_blocks(const IrValues *exits) {
    IrValues blocks = {0};
    Map seen = {0};
    for (unsigned index = 0; index < exits->count; index++) {
        ir_values_add(&blocks, exits->items[index]);
        map_set(&seen, exits->items[index], true);
    }
    for (unsigned index = 0; index < blocks.count; index++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(blocks.items[index]));
        bool asks_version =
            LLVMGetNumOperands(terminator) && versions_mark_of(LLVMGetOperand(terminator, 0)) == MARK_IS_FAST;
        // A handler runs rarely, and serves both.
        unsigned end = code_normal_successors(terminator);
        for (unsigned number = asks_version; number < end; number++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, number);
            if (map_get(&seen, LLVMBasicBlockAsValue(successor)) || begins_with(successor, MARK_JOIN)) continue;
            map_set(&seen, LLVMBasicBlockAsValue(successor), true);
            ir_values_add(&blocks, LLVMBasicBlockAsValue(successor));
        }
    }
    map_clear(&seen);
    return blocks;
}

static void remove_marks(LLVMBasicBlockRef block, bool is_fast) {
    IR_EACH_INSTRUCTION(instruction, block) {
        Mark mark = versions_mark_of(instruction);
        if (mark == MARK_IS_FAST)
            LLVMReplaceAllUsesWith(instruction, LLVMConstInt(LLVMTypeOf(instruction), is_fast, false));
        if (mark != MARK_NONE) LLVMInstructionEraseFromParent(instruction);
    }
}

static void use_fast_counting(LLVMBasicBlockRef block, bool counts_inline) {
    IR_EACH_INSTRUCTION(call, block) {
        bool retains = code_calls(call, "llvm.objc.retain");
        if (!LLVMIsACallInst(call) || (!retains && !code_calls(call, "llvm.objc.release"))) continue;
        if (counts_inline) remark(call, REMARK_EXPANDED, "%s", "");
        IR_BUILDER builder = ir_builder_before(call);
        LLVMValueRef object = LLVMGetOperand(call, 0);
        fast_path_build_counting(builder, retains ? FAST_RETAIN : FAST_RELEASE, object);
        if (retains) LLVMReplaceAllUsesWith(call, object);
        LLVMInstructionEraseFromParent(call);
    }
}

void versions_split(LLVMValueRef function, bool counts_inline) {
    mark_loops(function);
    IR_VALUES marks = code_calls_in(function, MARK_PREFIX);
    IR_VALUES exits = {0};
    for (unsigned index = marks.count; index--;) {
        Mark mark = versions_mark_of(marks.items[index]);
        if (mark != MARK_EXIT && mark != MARK_JOIN) continue;
        LLVMBasicBlockRef block = code_edits->split_block(marks.items[index]);
        if (mark == MARK_EXIT) ir_values_add(&exits, LLVMBasicBlockAsValue(block));
    }
    // Once values pass between blocks only through memory, any block can be copied.
    if (exits.count) code_edits->run_passes(function, "reg2mem");
    IR_VALUES slow = find_slow_blocks(&exits);
    code_edits->copy_blocks(slow.items, slow.count);

    Map is_slow = {0};
    for (unsigned index = 0; index < slow.count; index++) {
        if (index < exits.count) LLVMReplaceAllUsesWith(exits.items[index], slow.items[index]);
        remove_marks(LLVMValueAsBasicBlock(slow.items[index]), false);
        map_set(&is_slow, slow.items[index], true);
    }
    IR_EACH_BLOCK(block, function) remove_marks(block, true);
    IR_VALUES blocks = code_normal_blocks(function);
    for (unsigned index = 0; index < blocks.count; index++)
        if (!map_get(&is_slow, blocks.items[index]))
            use_fast_counting(LLVMValueAsBasicBlock(blocks.items[index]), counts_inline);
    map_clear(&is_slow);
}

void versions_finish(LLVMModuleRef module) {
    for (Mark mark = 0; mark < MARK_NONE; mark++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, mark_names[mark]);
        if (function) LLVMDeleteFunction(function);
    }
}
