// Reading and editing instructions, for the optimiser's passes.
#pragma once
#include "entry/pipeline.h"
#include "ir.h"
#include "optimiser/map.h"

// Set before any pass runs.
extern const HfEdits *code_edits;

bool code_is_call(LLVMValueRef value);
bool code_is_branch(LLVMValueRef value);

// The name of the function that a call or invoke names. Empty for an indirect one, and for any other value.
const char *code_callee_name(LLVMValueRef value);
bool code_calls(LLVMValueRef value, const char *name);

bool code_is_pointer(LLVMValueRef value);

// For an instruction that does not end its block.
bool code_only_return_follows(LLVMValueRef instruction);

// Whether the callee may take over the caller's frame.
bool code_is_tail_call(LLVMValueRef call);

// The value that this one is a cast or a retain of.
LLVMValueRef code_object_behind(LLVMValueRef value);

bool code_has_attribute(LLVMValueRef function, const char *name);
bool code_argument_has_attribute(LLVMValueRef call, unsigned index, const char *name);

// Null if the function, its result or its parameter lacks it. Attributes count parameters from 1.
LLVMAttributeRef code_attribute_at(LLVMValueRef function, LLVMAttributeIndex index, const char *name);

// Null if this LLVM does not know the name.
LLVMAttributeRef code_attribute(LLVMModuleRef module, const char *name, uint64_t value);
void code_add_call_attribute(LLVMValueRef call, const char *name);

// Removes what LLVM has concluded about the function's use of memory.
void code_forget_effects(LLVMValueRef function);

// The number of instructions. Whether there is debug information does not change it.
unsigned code_size(LLVMValueRef function);

// What ARC's operand bundle has the caller do with the result: null if there is no bundle.
LLVMValueRef code_attached_function(LLVMValueRef call);

// True for a function that must be neither changed nor bypassed.
bool code_is_left_alone(LLVMValueRef function);

// False if it may become part of a shared library.
bool code_is_for_executable(LLVMModuleRef module);

LLVMValueRef code_function_of(LLVMValueRef instruction);
LLVMModuleRef code_module_of(LLVMBasicBlockRef block);

// Returns the address of a new private constant, as a pointer to bytes.
LLVMValueRef code_add_constant(LLVMModuleRef module, LLVMValueRef value);

// Calls a function by name, which is declared if need be, and throws nothing. Pointers are cast to fit.
LLVMValueRef code_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count);

// These take a pointer of any type. A retain leaves its result unused, so that an object keeps one name.
void code_build_retain(LLVMBuilderRef builder, LLVMValueRef object);
void code_build_release(LLVMBuilderRef builder, LLVMValueRef object);

// The steps of objc_storeStrong.
void code_build_strong_store(LLVMBuilderRef builder, LLVMValueRef variable, LLVMValueRef object);

// Casts a pointer to `type`, and leaves any other value alone.
LLVMValueRef code_build_cast(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type);

// The address `offset` bytes past `base`, as a pointer to `type`.
LLVMValueRef code_build_address(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset, LLVMTypeRef type);

// Says which of a branch's two ways is nearly always taken.
void code_expect_successor(LLVMValueRef branch, unsigned likely);

void code_build_likely_branch(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef likely,
                              LLVMBasicBlockRef unlikely);

LLVMBasicBlockRef code_add_block_before(LLVMBasicBlockRef block);

// Puts a new block on an edge, which must be the only one between the two blocks.
LLVMBasicBlockRef code_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);

// An invoke's first successor is its normal one.
unsigned code_normal_successors(LLVMValueRef terminator);

// The blocks that run unless an exception is thrown, in reverse post-order. The caller frees `items`.
IrValues code_normal_blocks(LLVMValueRef function);

// The same from `first` on, up to but without `end`, which may be null.
IrValues code_normal_blocks_between(LLVMBasicBlockRef first, LLVMBasicBlockRef end);

// In reverse post-order, a loop runs from the target of a backward branch to that branch. Returns, for each such
// target, one more than the position of the last block that branches back to it. The caller clears the map.
Map code_loop_ends(const IrValues *blocks);

// The calls of a function that name `callee`, or whose callee's name starts so if it ends in a dot or an underscore.
// The caller frees `items`.
IrValues code_calls_in(LLVMValueRef function, const char *callee);
