// Reading and editing instructions, for the optimiser's passes.
#pragma once
#include "entry/pipeline.h"
#include "ir.h"

// Set before any pass runs.
extern const HfBlockEdits *code_edits;

bool code_is_call(LLVMValueRef value);
bool code_is_branch(LLVMValueRef value);

// The name of the function that a call or invoke names. Empty for an indirect one, and for any other value.
const char *code_callee_name(LLVMValueRef value);
bool code_calls(LLVMValueRef value, const char *name);

bool code_is_pointer(LLVMValueRef value);

// The value that this one is a cast or a retain of.
LLVMValueRef code_object_behind(LLVMValueRef value);

bool code_has_attribute(LLVMValueRef function, const char *name);
bool code_argument_has_attribute(LLVMValueRef call, unsigned index, const char *name);

// True for a function that must be neither changed nor bypassed.
bool code_is_left_alone(LLVMValueRef function);

LLVMValueRef code_function_of(LLVMValueRef instruction);
LLVMModuleRef code_module_of(LLVMBasicBlockRef block);

// Returns the address of a new private constant, as a pointer to bytes.
LLVMValueRef code_add_constant(LLVMModuleRef module, LLVMValueRef value);

// Calls a function by name, which is declared if need be, and throws nothing.
LLVMValueRef code_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count);

// `object` is a pointer to bytes, and so is the result.
LLVMValueRef code_build_retain(LLVMBuilderRef builder, LLVMValueRef object);

// The address `offset` bytes past `base`, as a pointer to `type`.
LLVMValueRef code_build_address(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset, LLVMTypeRef type);

void code_build_likely_branch(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef likely,
                              LLVMBasicBlockRef unlikely);

LLVMBasicBlockRef code_add_block_before(LLVMBasicBlockRef block);

// Puts a new block on an edge, which must be the only one between the two blocks.
LLVMBasicBlockRef code_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);

// A call in a block of its own, so that a way around it can be built.
typedef struct {
    LLVMBasicBlockRef before; // has no terminator
    LLVMBasicBlockRef call;
    LLVMBasicBlockRef after; // has no phi, and no other predecessor
} CodeDetour;

CodeDetour code_isolate_call(LLVMValueRef call);

// The blocks that run unless an exception is thrown, in reverse post-order. The caller frees `items`.
IrValues code_normal_blocks(LLVMValueRef function);

// A map from values to numbers. All zeros is an empty one, and the owner frees `entries`.
typedef struct {
    struct CodeMapEntry {
        LLVMValueRef key;
        unsigned number;
    } *entries;
    unsigned count, capacity;
} CodeMap;

// 0 for a value that has not been set.
unsigned code_map_get(const CodeMap *map, LLVMValueRef key);
void code_map_set(CodeMap *map, LLVMValueRef key, unsigned number);
