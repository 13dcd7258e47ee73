// What the passes need beyond LLVM's C interface.
//
// One binary runs inside every LLVM from 14 on, so it may call only the functions that all of them have. LLVM 14 has
// typed pointers: a pass casts wherever that needs it and looks through casts, which later versions leave out.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
// These read the next element first, so the body may delete or unlink the current one.
#define IR_EACH(type, element, first, next)                                                                            \
    for (type element = (first), element##_next; element && (element##_next = next(element), true);                    \
         element = element##_next)
#define IR_EACH_GLOBAL(global, module) IR_EACH(LLVMValueRef, global, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define IR_EACH_FUNCTION(function, module)                                                                             \
    IR_EACH(LLVMValueRef, function, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define IR_EACH_BLOCK(block, function)                                                                                 \
    IR_EACH(LLVMBasicBlockRef, block, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define IR_EACH_INSTRUCTION(instruction, block)                                                                        \
    IR_EACH(LLVMValueRef, instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define IR_EACH_USE(use, value) IR_EACH(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)
// NOLINTEND(bugprone-macro-parentheses)

// Declares a string from ir_format, or a builder, that lasts until the end of the scope.
#define IR_TEXT __attribute__((cleanup(ir_free_text))) char *const
#define IR_BUILDER __attribute__((cleanup(ir_free_builder))) const LLVMBuilderRef
void ir_free_text(char *const *text);
void ir_free_builder(const LLVMBuilderRef *builder);

__attribute__((noreturn)) void ir_fail(const char *reason);

// Zeroed. Never fails.
void *ir_allocate(size_t count, size_t size);

__attribute__((format(printf, 1, 2))) char *ir_format(const char *format, ...);

const char *ir_name(LLVMValueRef value);

// The rest of the name of a global value after `prefix`, or null if it is no such value.
const char *ir_name_after(LLVMValueRef value, const char *prefix);

LLVMTypeRef ir_pointer_type(LLVMModuleRef module);
LLVMTypeRef ir_integer_type(LLVMModuleRef module, unsigned bits);

// The constant as a pointer to bytes.
LLVMValueRef ir_as_pointer(LLVMModuleRef module, LLVMValueRef constant);

// The pointer behind any casts and offsets of zero.
LLVMValueRef ir_strip_casts(LLVMValueRef value);

// A field of a constant structure or array, behind any casts.
LLVMValueRef ir_field(LLVMValueRef aggregate, unsigned index);

// The text of a global C string.
const char *ir_string(LLVMValueRef global);

// A global variable whose name starts with `prefix` and whose initial value mentions `value`, or null.
LLVMValueRef ir_global_mentioning(LLVMValueRef value, const char *prefix);

// The variable or alias of that name, or null.
LLVMValueRef ir_find_global(LLVMModuleRef module, const char *name);

// The same, but declares a variable with that linkage if there is none.
LLVMValueRef ir_declare_global(LLVMModuleRef module, const char *name, LLVMLinkage linkage);

// Whether the module is to become bitcode for either kind of -flto.
bool ir_is_for_linker(LLVMModuleRef module);

bool ir_has_module_flag(LLVMModuleRef module, const char *name);

// LLVM's number for an attribute, or 0 if it has none for that name.
unsigned ir_attribute_kind(const char *name);

// For an attribute that has a number and no value.
void ir_add_attribute(LLVMValueRef function, const char *name);

// Tells LLVM that the load always gives the same value.
void ir_mark_invariant(LLVMValueRef load);

// Makes a definition one that every file may repeat, and of which each image keeps its own single copy.
void ir_define_once_per_image(LLVMValueRef global);

// Gives a definition a second symbol, with the linkage and visibility of `like`, unless the module has that name.
void ir_add_alias(LLVMValueRef global, const char *name, LLVMValueRef like);

// Replaces a variable by one of the same name, linkage and section whose initial value has another type.
LLVMValueRef ir_replace_global(LLVMValueRef global, LLVMValueRef initial_value);

// Adds elements to one of LLVM's own lists, such as llvm.used.
void ir_append_to_list(LLVMModuleRef module, const char *name, const LLVMValueRef *elements, unsigned count);

// A builder that inserts before the instruction, at its place in the source.
LLVMBuilderRef ir_builder_before(LLVMValueRef instruction);

// It makes no code, and LLVM takes it for a call that uses `operand`, which may be null.
void ir_build_empty_assembly(LLVMBuilderRef builder, LLVMValueRef operand);

// Builds the choice of `address` if the weak symbol is defined, and of `fallback` if not.
LLVMValueRef ir_build_if_defined(LLVMBuilderRef builder, LLVMValueRef symbol, LLVMValueRef address,
                                 LLVMValueRef fallback);

// A growing array. All zeros is an empty one, and the owner frees `items`.
typedef struct {
    LLVMValueRef *items;
    unsigned count, capacity;
} IrValues;

void ir_values_add(IrValues *values, LLVMValueRef value);

// Declares an array that lasts until the end of the scope.
#define IR_VALUES __attribute__((cleanup(ir_free_values))) IrValues
void ir_free_values(const IrValues *values);
