// The tables against which a module's code checks its guesses. base/optimiser_abi.h has their format.
//
// Within a function, all the methods that are assumed of one class share a guard, so one check of a receiver serves
// all that it is sent. Changing a method thus slows only the functions that assumed it.
#pragma once
#include "optimiser/classes.h"

typedef struct Guard Guard;

typedef struct {
    LLVMModuleRef module;
    Guard *open;           // those of the function that is being optimised
    Map tables;            // by what they assume
    IrValues descriptions; // an HfCompiledGuard for each
} Guards;

// Returns the table of the function's guard for the class, which from now on assumes the method too.
LLVMValueRef guards_assume(Guards *guards, const Class *cls, bool excludes_subclasses, const Method *method);

// Returns a table that tells which of these methods, of one selector, a class has.
LLVMValueRef guards_choose(Guards *guards, const Method *const *methods, unsigned count);

// Ends a function's guards. Those that assume the same as an earlier one become that one.
void guards_close(Guards *guards);

// The type of an HfClassTable.
LLVMTypeRef guards_table_type(LLVMModuleRef module);

void guards_free(Guards *guards);
