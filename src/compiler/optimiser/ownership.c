#include "optimiser/ownership.h"
#include <stdlib.h>

// A search that takes longer answers no.
enum { MOST_STEPS = 2000 };

static bool operates_on(LLVMValueRef call, const char *name, LLVMValueRef object) {
    return code_calls(call, name) && code_object_behind(LLVMGetOperand(call, 0)) == object;
}

static bool retains(LLVMValueRef call, LLVMValueRef object) { return operates_on(call, "llvm.objc.retain", object); }
static bool releases(LLVMValueRef call, LLVMValueRef object) { return operates_on(call, "llvm.objc.release", object); }

static bool leaves_function(LLVMValueRef instruction) {
    return LLVMIsAReturnInst(instruction) || LLVMIsAResumeInst(instruction);
}

typedef struct {
    LLVMValueRef value;
    Map seen;
    unsigned steps_left;
    bool found_release;
} Search;

// A release after a retain proves nothing, since it may be that retain's own.
static bool is_released_from(Search *search, LLVMValueRef instruction) {
    for (;; instruction = LLVMGetNextInstruction(instruction)) {
        if (LLVMIsADbgInfoIntrinsic(instruction)) continue;
        if (releases(instruction, search->value)) return search->found_release = true;
        if (!search->steps_left || instruction == search->value || retains(instruction, search->value)) return false;
        search->steps_left--;
        if (LLVMIsATerminatorInst(instruction)) break;
    }
    if (leaves_function(instruction)) return false;
    unsigned count = code_normal_successors(instruction);
    for (unsigned index = 0; index < count; index++) {
        LLVMBasicBlockRef successor = LLVMGetSuccessor(instruction, index);
        if (map_get(&search->seen, LLVMBasicBlockAsValue(successor))) continue;
        map_set(&search->seen, LLVMBasicBlockAsValue(successor), true);
        if (!is_released_from(search, LLVMGetFirstInstruction(successor))) return false;
    }
    return true;
}

bool ownership_spans_call(LLVMValueRef value, LLVMValueRef call) {
    Search search = {.value = value, .steps_left = MOST_STEPS};
    bool is_owned = is_released_from(&search, call) && search.found_release;
    map_clear(&search.seen);
    return is_owned;
}

// Null unless it comes before anything else that involves the parameter, or runs other code.
static LLVMValueRef retain_on_entry(LLVMValueRef parameter) {
    IR_EACH_INSTRUCTION(instruction, LLVMGetEntryBasicBlock(LLVMGetParamParent(parameter))) {
        if (retains(instruction, parameter)) return instruction;
        if (code_is_call(instruction) && !LLVMIsAIntrinsicInst(instruction)) break;
    }
    return NULL;
}

// A store may give the first reference away, unless another retain in its block supplies one.
static bool may_give_away(LLVMBasicBlockRef block, LLVMValueRef parameter, LLVMValueRef first_retain) {
    bool has_spare = false;
    IR_EACH_INSTRUCTION(instruction, block) {
        if (instruction != first_retain && retains(instruction, parameter)) has_spare = true;
        if (!LLVMIsAStoreInst(instruction) || code_object_behind(LLVMGetOperand(instruction, 0)) != parameter) continue;
        if (!has_spare) return true;
        has_spare = false;
    }
    return false;
}

static LLVMValueRef last_counting(LLVMBasicBlockRef block, LLVMValueRef parameter) {
    LLVMValueRef instruction = LLVMGetLastInstruction(block);
    while (instruction && !retains(instruction, parameter) && !releases(instruction, parameter))
        instruction = LLVMGetPreviousInstruction(instruction);
    return instruction;
}

// What lies between the start of a block and the function's exits.
enum { NO_EXIT = 0, ONLY_EXITS = 1, COUNTING = 2 };

static unsigned what_follows(const Map *ahead, LLVMBasicBlockRef block) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    unsigned found = leaves_function(terminator) ? ONLY_EXITS : NO_EXIT;
    for (unsigned index = 0; index < LLVMGetNumSuccessors(terminator); index++)
        found |= (unsigned)map_get(ahead, LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, index)));
    return found;
}

static Map look_ahead(LLVMValueRef function, const Map *last) {
    Map ahead = {0};
    for (bool changed = true; changed;) {
        changed = false;
        for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
             block = LLVMGetPreviousBasicBlock(block)) {
            LLVMValueRef key = LLVMBasicBlockAsValue(block);
            unsigned found = map_get(last, key) ? COUNTING : what_follows(&ahead, block);
            changed |= found != map_get(&ahead, key);
            map_set(&ahead, key, found);
        }
    }
    return ahead;
}

// Takes the last release on each path. Each must be the last on every path through it.
IrValues ownership_of_parameter(LLVMValueRef parameter) {
    IrValues calls = {0};
    LLVMValueRef retain = code_is_pointer(parameter) ? retain_on_entry(parameter) : NULL;
    if (!retain) return calls;
    LLVMValueRef function = LLVMGetParamParent(parameter);
    Map last = {0};
    bool is_balanced = true;
    IR_EACH_BLOCK(block, function) {
        is_balanced &= !may_give_away(block, parameter, retain);
        map_put(&last, LLVMBasicBlockAsValue(block), last_counting(block, parameter));
    }

    Map ahead = look_ahead(function, &last);
    ir_values_add(&calls, retain);
    IR_EACH_BLOCK(block, function) {
        LLVMValueRef call = map_find(&last, LLVMBasicBlockAsValue(block));
        unsigned following = what_follows(&ahead, block);
        if (!call || !(following & ONLY_EXITS)) continue;
        is_balanced &= following == ONLY_EXITS && releases(call, parameter);
        ir_values_add(&calls, call);
    }
    map_clear(&last);
    map_clear(&ahead);
    if (!is_balanced || calls.count == 1) calls.count = 0;
    return calls;
}
