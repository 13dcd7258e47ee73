#include "optimiser/budget.h"
#include "optimiser/sends.h"
#include <stdlib.h>

// A function has two regions, its loops and the rest, and each is taken whole or not at all. A region's score is the
// percentage of its calls that could be bypassed. Those in between these two are taken while the budget lasts.
enum { LEAST_SCORE = 40, CERTAIN_SCORE = 80, LOOP_BONUS = 15 };

// The budget, in sends: a few, and one more for this many of the module's calls. That is about a quarter of its size.
enum { FREE_SENDS = 16, CALLS_PER_SEND = 40 };

typedef struct {
    IrValues sends;
    unsigned calls; // the sends included, and ARC's calls not
    unsigned score;
    unsigned position; // in the module
    bool is_chosen;
} Region;

// In reverse post-order, a loop runs from the target of a backward branch to that branch. Returns, for each block,
// one more than the position of the last block that branches back to it. The caller frees `entries`.
static CodeMap find_loop_ends(const IrValues *blocks) {
    CodeMap seen = {0}, ends = {0};
    for (unsigned index = 0; index < blocks->count; index++) {
        code_map_set(&seen, blocks->items[index], true);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(blocks->items[index]));
        for (unsigned number = 0; number < LLVMGetNumSuccessors(terminator); number++) {
            LLVMValueRef successor = LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, number));
            if (code_map_get(&seen, successor)) code_map_set(&ends, successor, index + 1);
        }
    }
    free(seen.entries);
    return ends;
}

static void add_block(Region *region, LLVMBasicBlockRef block, const Methods *methods) {
    IR_EACH_INSTRUCTION(instruction, block) {
        if (!code_is_call(instruction) || LLVMIsAIntrinsicInst(instruction)) continue;
        region->calls++;
        Send send;
        if (send_read(instruction, methods, &send)) ir_values_add(&region->sends, instruction);
    }
}

static void read_regions(LLVMValueRef function, const Methods *methods, Region *loops, Region *rest) {
    IrValues blocks = code_normal_blocks(function);
    CodeMap ends = find_loop_ends(&blocks);
    unsigned loop_end = 0;
    for (unsigned index = 0; index < blocks.count; index++) {
        unsigned end = code_map_get(&ends, blocks.items[index]);
        if (end > loop_end) loop_end = end;
        add_block(index < loop_end ? loops : rest, LLVMValueAsBasicBlock(blocks.items[index]), methods);
    }
    if (loops->calls) loops->score = 100 * loops->sends.count / loops->calls + LOOP_BONUS;
    if (rest->calls) rest->score = 100 * rest->sends.count / rest->calls;
    free((void *)blocks.items);
    free(ends.entries);
}

static unsigned count_calls(LLVMValueRef function) {
    unsigned count = 0;
    IR_EACH_BLOCK(block, function) {
        // Whether there is debug information must not change the code.
        IR_EACH_INSTRUCTION(instruction, block)
        count += code_is_call(instruction) && !LLVMIsADbgInfoIntrinsic(instruction);
    }
    return count;
}

static bool is_wanted(LLVMValueRef function) {
    return !code_is_left_alone(function) && !code_has_attribute(function, "optsize") &&
           !code_has_attribute(function, "cold");
}

static int by_position(const void *first, const void *second) {
    return (int)((const Region *)first)->position - (int)((const Region *)second)->position;
}

static int by_score(const void *first, const void *second) {
    int difference = (int)((const Region *)second)->score - (int)((const Region *)first)->score;
    return difference ? difference : by_position(first, second);
}

static void choose(Region *regions, unsigned count, unsigned budget) {
    qsort(regions, count, sizeof *regions, by_score);
    unsigned spent = 0;
    for (Region *region = regions; region < regions + count && region->score >= LEAST_SCORE; region++) {
        region->is_chosen = region->score >= CERTAIN_SCORE || spent + region->sends.count <= budget;
        if (region->is_chosen) spent += region->sends.count;
    }
    qsort(regions, count, sizeof *regions, by_position);
}

IrValues budget_choose_sends(LLVMModuleRef module, const Methods *methods) {
    IrValues chosen = {0};
    if (!LLVMGetNamedFunction(module, "objc_msgSend")) return chosen;
    unsigned count = 0, calls = 0;
    IR_EACH_FUNCTION(function, module) count += 2;
    Region *regions = calloc(count + 1, sizeof *regions);
    if (!regions) ir_fail("out of memory");
    for (unsigned index = 0; index < count; index++) regions[index].position = index;

    Region *pair = regions;
    IR_EACH_FUNCTION(function, module) {
        calls += count_calls(function);
        if (is_wanted(function)) read_regions(function, methods, &pair[0], &pair[1]);
        pair += 2;
    }
    choose(regions, count, FREE_SENDS + calls / CALLS_PER_SEND);
    for (Region *region = regions; region < regions + count; region++) {
        for (unsigned index = 0; region->is_chosen && index < region->sends.count; index++)
            ir_values_add(&chosen, region->sends.items[index]);
        free((void *)region->sends.items);
    }
    free(regions);
    return chosen;
}
