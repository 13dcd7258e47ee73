// Decides which retains of a function to defer, and finds which slots may be in use where. See retains.h.
#pragma once
#include "optimiser/code.h"
#include <stdint.h>

enum { PLAN_MOST_SLOTS = 32 };

// One bit for each slot.
typedef uint32_t Slots;

typedef struct {
    IrValues blocks;  // those of code_normal_blocks; the others never have a slot in use
    CodeMap slots;    // one more than the slot of each chosen value
    CodeMap at_entry; // for each block, the Slots that may be in use
    unsigned slot_count;
} Plan;

Plan plan_make(LLVMValueRef function);
void plan_free(Plan *plan);

// What an instruction means for the array.
typedef struct {
    enum { STEP_NOTHING, STEP_DEFER, STEP_CANCEL, STEP_FLUSH } action;
    unsigned slot; // of STEP_DEFER and STEP_CANCEL
    Slots after;
} Step;

Step plan_step(const Plan *plan, LLVMValueRef instruction, Slots in_use);

// When a value becomes a phi's, as in `node = node.next`, its element moves to the phi's slot.
typedef struct {
    struct {
        LLVMValueRef value, phi;
        unsigned from, to;
    } moves[PLAN_MOST_SLOTS];
    unsigned count;
    Slots displaced; // destinations that may be in use, which are flushed first
    Slots after;
} Edge;

Edge plan_edge(const Plan *plan, LLVMBasicBlockRef from, LLVMBasicBlockRef to, Slots in_use);
