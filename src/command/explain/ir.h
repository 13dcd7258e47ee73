// What explain needs of an LLVM module, read from the text that clang 14 and later write.
//
// Names keep their sigil: %local, @global, !metadata. Everything lives in the arena, and any pointer that the text did
// not supply is null.
#pragma once

#include "arena.h"

#include <stdbool.h>

enum { IR_MAX_OPERANDS = 4, IR_MAX_NAME_BYTES = 4096 };

// A node of debug information: a location, scope, function, variable or file.
typedef struct IrNode {
    const char *name, *checksum;
    const char *scope, *file, *inlined_at, *variable; // The names of other nodes.
    unsigned line, column;
    bool is_function, is_artificial;
    const struct IrNode *function; // The function that this node is or lies in.
} IrNode;

typedef struct IrName {
    struct IrName *next;
    const char *name;
} IrName;

typedef struct IrBlock {
    struct IrBlock *next_to_visit;
    IrName *successors; // Without those that only an exception leads to.
    bool is_normal;     // It can be reached without an exception.
} IrBlock;

typedef enum { IR_OTHER, IR_ALLOCA, IR_LOAD, IR_STORE, IR_CAST, IR_ELEMENT, IR_CALL, IR_VARIABLE } IrOpcode;

// The operands are: for a load, the type and the address; for a store, the value and the address; for an element, the
// type, the base and the indexes; for a variable's debug record, the value or address and the variable's node.
typedef struct IrInstruction {
    struct IrInstruction *next;
    IrOpcode opcode;
    const char *result, *callee;
    const char *attached_callee; // An ARC call that the back end places right after this one, to take its result.
    const char *operands[IR_MAX_OPERANDS];
    const char *location;
    const IrBlock *block;
    bool declares_address; // For IR_VARIABLE: the first operand is the variable's address, not its value.
} IrInstruction;

// A global variable, or a function with a body.
typedef struct IrGlobal {
    struct IrGlobal *next;
    const char *name, *node;
    const char *constant; // The initial value, if that is a string or a number.
    IrName *references;   // The globals in the initial value.
    IrInstruction *instructions;
} IrGlobal;

typedef struct {
    IrGlobal *first;
    Map *globals, *nodes;
    const char *main_file; // The node of the file that was compiled.
} IrModule;

// Reads a module that stands alone, or at the head of a file of machine IR. Longer names than the limit are cut short.
IrModule ir_read(const char *text, size_t size);
