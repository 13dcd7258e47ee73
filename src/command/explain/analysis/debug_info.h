// What a module's debug information says of places and names in the source. Nodes are handled as values, and may be
// null.
#pragma once

#include "ir.h"

typedef struct {
    const char *file; // Null for the file that is explained.
    unsigned line, column;
} Position;

typedef struct {
    Position position;    // For inlined code, that of the outermost caller.
    Position origin;      // Where it was written.
    const char *function; // The function that it was written in, or null.
    bool is_inlined;
} Place;

// Takes a location, or the node of a function.
Place debug_place(const IrModule *module, LLVMValueRef node);

// The location of an instruction, or the node of a function or a global variable.
LLVMValueRef debug_node_of(LLVMValueRef value);

// Whether clang wrote the function, as it does a synthesised accessor.
bool debug_is_artificial(LLVMValueRef function_node);

const char *debug_variable_name(LLVMValueRef variable_node);

// The instruction or parameter that an IR_VARIABLE speaks of, or null.
LLVMValueRef debug_variable_value(LLVMValueRef record);

LLVMValueRef debug_compiled_file(LLVMModuleRef module);

// The operands of a module's named metadata, ending with null. The caller frees the list.
LLVMValueRef *debug_named_nodes(LLVMModuleRef module, const char *name);

// An operand of a node that is a string, or null.
const char *debug_text(LLVMValueRef node, unsigned index);
