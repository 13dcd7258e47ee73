// Decides which retains of a function to defer, and finds which slots may be in use where. See retains.h.
#pragma once
#include "optimiser/code.h"
#include <stdint.h>

enum { PLAN_MOST_SLOTS = 128 };

// This slot holds no object, but the list of the callers' deferred retains.
enum { CALLERS_SLOT };

// One bit for each slot.
__extension__ typedef unsigned __int128 Slots;

typedef struct {
    IrValues blocks; // those of code_normal_blocks; the others never have a slot in use
    Map slots;       // one more than the slot of each chosen value
    Map positions;   // of the blocks
    Slots *at_entry; // for each position, those that may be in use
    unsigned slot_count;
} Plan;

// Marks a call of a variant that takes retains, which is therefore no barrier.
void plan_pass_retains_to(LLVMValueRef call);

Plan plan_make(LLVMValueRef function, bool takes_retains);
void plan_free(Plan *plan);

// Whether the instruction may release an object, or tell another thread that it may.
bool plan_is_barrier(LLVMValueRef instruction);

// What an instruction means for the slots.
typedef struct {
    enum { STEP_NOTHING, STEP_DEFER, STEP_CANCEL, STEP_TRY_RELEASE, STEP_PASS, STEP_FLUSH } action;
    unsigned slot; // of STEP_DEFER and STEP_CANCEL
    Slots after;
} Step;

Step plan_step(const Plan *plan, LLVMValueRef instruction, Slots in_use);

// When a value becomes a phi's, as in `node = node.next`, its retain moves to the phi's slot.
typedef struct {
    struct {
        LLVMValueRef value, phi;
        unsigned from, to;
    } moves[PLAN_MOST_SLOTS];
    unsigned count;
    Slots displaced; // destinations that may be in use, which are flushed first
    Slots after;
} Edge;

void plan_edge(const Plan *plan, LLVMBasicBlockRef from, LLVMBasicBlockRef to, Slots in_use, Edge *edge);
