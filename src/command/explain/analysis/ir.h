// Questions about an LLVM module. Like the plug-in, this may call only what every LLVM from 14 on has.
//
// A function that takes a value accepts null, and answers with null or "" where the question does not apply.
#pragma once

#include "map.h"
#include "source.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef struct {
    LLVMModuleRef ir;
    const Source *source;
    LLVMValueRef source_file; // Its node in the debug information.
} IrModule;

// Reads bitcode, or the module at the head of a file of machine IR. All modules share one context, and so their nodes
// for files. The name is for errors.
LLVMModuleRef ir_read(const char *path, const char *source_name);

// Go through a function's instructions in order.
LLVMValueRef ir_first_instruction(LLVMValueRef function);
LLVMValueRef ir_next_instruction(LLVMValueRef instruction);

// The set of the function's blocks that can be reached without an exception.
Map *ir_normal_blocks(LLVMValueRef function);

// IR_VARIABLE says where a variable of the source is. Its operands are the value or address, and the variable's node.
typedef enum { IR_OTHER, IR_ALLOCA, IR_LOAD, IR_STORE, IR_CAST, IR_ELEMENT, IR_CALL, IR_VARIABLE } IrKind;

IrKind ir_kind(LLVMValueRef value);

const char *ir_name(LLVMValueRef value);

// The rest of the name after `prefix`, or null.
const char *ir_global_after(LLVMValueRef value, const char *prefix);
const char *ir_local_after(LLVMValueRef value, const char *prefix);

// These give the global in place of a constant expression on it. A call's operands are its arguments.
LLVMValueRef ir_operand(LLVMValueRef instruction, unsigned index);
LLVMValueRef ir_callee(LLVMValueRef call);
// The ARC function that the back end calls right after this call, to take its result.
LLVMValueRef ir_attached_callee(LLVMValueRef call);
// A field of a global's initial value. One that is no structure is its own field 0.
LLVMValueRef ir_initial_field(LLVMValueRef global, unsigned index);

// The text of a constant string or number.
const char *ir_constant_text(LLVMValueRef constant);
