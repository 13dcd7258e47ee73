// A block is called through a pointer in the block itself, so once its frame has been overwritten nothing is left that
// could report the call. A function therefore lets the inspector provide the memory of each of its block literals:
//
//   block = __holdfast_stack_block_begin ? __holdfast_stack_block_begin(&literal, size, alignment) : &literal;
//   ...
//   if (block != &literal) __holdfast_stack_block_end(block);
//
// The functions are weak symbols that only inspector/check/stack_blocks.c defines, so a program that runs by itself
// pays two predictable branches. The pass runs after the optimiser, and so hinders none of its work.
#include "check/stack_blocks.h"
#include "optimiser/code.h"
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

#define BEGIN "__holdfast_stack_block_begin"
#define END "__holdfast_stack_block_end"
#define END_SCOPE "__holdfast_stack_block_end_scope"

typedef struct {
    LLVMModuleRef module;
    const HfEdits *edits;
    LLVMValueRef function;
    LLVMValueRef literal; // the variable on the stack
    LLVMValueRef block;   // the address that the code uses in its place
} Watch;

// The variable on the stack that a pointer is the start of, or null.
static LLVMValueRef variable_at(LLVMValueRef pointer) {
    pointer = ir_strip_casts(pointer);
    if (!LLVMIsAGetElementPtrInst(pointer)) return LLVMIsAAllocaInst(pointer);
    for (int index = 1; index < LLVMGetNumOperands(pointer); index++) {
        LLVMValueRef offset = LLVMGetOperand(pointer, (unsigned)index);
        if (!LLVMIsAConstant(offset) || !LLVMIsNull(offset)) return NULL;
    }
    return variable_at(LLVMGetOperand(pointer, 0));
}

// A literal is known by its type, because the optimiser may have removed the stores that fill it. No type of the source
// is both packed and nameless.
static bool is_block_literal(LLVMValueRef instruction) {
    // The isa, the flags, a reserved word, the function and the descriptor.
    static const LLVMTypeKind header[] = {LLVMPointerTypeKind, LLVMIntegerTypeKind, LLVMIntegerTypeKind,
                                          LLVMPointerTypeKind, LLVMPointerTypeKind};
    const unsigned header_count = sizeof header / sizeof *header;
    if (!LLVMIsAAllocaInst(instruction)) return false;
    LLVMTypeRef type = LLVMGetAllocatedType(instruction);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind || !LLVMIsLiteralStruct(type) || !LLVMIsPackedStruct(type))
        return false;
    if (LLVMCountStructElementTypes(type) < header_count) return false;
    for (unsigned index = 0; index < header_count; index++)
        if (LLVMGetTypeKind(LLVMStructGetTypeAtIndex(type, index)) != header[index]) return false;
    return true;
}

static bool calls_intrinsic(LLVMValueRef instruction, const char *prefix) {
    return strncmp(code_callee_name(instruction), prefix, strlen(prefix)) == 0;
}

static bool generates_no_code(LLVMValueRef instruction) {
    return LLVMIsABitCastInst(instruction) || calls_intrinsic(instruction, "llvm.lifetime.") ||
           calls_intrinsic(instruction, "llvm.dbg.");
}

// True if nothing is done between the call and the end of its basic block.
static bool is_last_call(LLVMValueRef value) {
    if (!LLVMIsACallInst(value)) return false;
    LLVMValueRef next = LLVMGetNextInstruction(value);
    while (generates_no_code(next)) next = LLVMGetNextInstruction(next);
    return LLVMIsATerminatorInst(next);
}

// The last instruction before this one in its basic block that does something, or null.
static LLVMValueRef action_before(LLVMValueRef instruction) {
    LLVMValueRef previous = LLVMGetPreviousInstruction(instruction);
    while (previous && generates_no_code(previous)) previous = LLVMGetPreviousInstruction(previous);
    return previous;
}

// A tail call may not use the frame, so the frame can be said to end before it, and it stays a tail call.
static LLVMValueRef end_of_frame(LLVMValueRef terminator) {
    LLVMValueRef last = action_before(terminator);
    if (!last || !LLVMIsACallInst(last) || !LLVMIsTailCall(last)) return terminator;
    // ARC marks its calls as tail calls whatever they are given, and a release may be given the block.
    bool is_release = strstr(code_callee_name(last), "objc.release");
    return is_release ? terminator : last;
}

// The runtime hands a returned object over only if nothing but an epilogue follows the call that gave it. Code in
// between would leave the object in the pool.
static bool passes_result_on(LLVMValueRef terminator) {
    if (!LLVMIsAReturnInst(terminator) || !LLVMGetNumOperands(terminator)) return false;
    LLVMValueRef result = ir_strip_casts(LLVMGetOperand(terminator, 0));
    if (!code_is_pointer(result)) return false;
    if (!LLVMIsAPHINode(result)) return is_last_call(result) && end_of_frame(terminator) != result;
    for (unsigned index = 0; index < LLVMCountIncoming(result); index++)
        if (is_last_call(ir_strip_casts(LLVMGetIncomingValue(result, index)))) return true;
    return false;
}

static bool can_watch(LLVMValueRef function) {
    if (code_has_attribute(function, "optnone")) return true;
    IR_EACH_BLOCK(block, function) {
        if (passes_result_on(LLVMGetBasicBlockTerminator(block))) return false;
    }
    return true;
}

static bool leaves_frame(LLVMValueRef terminator) {
    return LLVMIsAReturnInst(terminator) || LLVMIsAResumeInst(terminator);
}

static LLVMValueRef build_weak_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result,
                                    LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef call = code_build_call(builder, name, result, arguments, count);
    LLVMSetLinkage(LLVMGetCalledValue(call), LLVMExternalWeakLinkage);
    return call;
}

// What runs only under the inspector goes last, where it disturbs neither the usual path nor a debugger's idea of it.
static LLVMBasicBlockRef add_rare_block(const Watch *watch) {
    return LLVMAppendBasicBlockInContext(LLVMGetModuleContext(watch->module), watch->function, "");
}

// Splits a basic block before the instruction. The first part is left without a terminator, and the second is returned.
static LLVMBasicBlockRef open_gap(const Watch *watch, LLVMValueRef instruction) {
    LLVMBasicBlockRef before = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef after = watch->edits->split_block(instruction);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
    return after;
}

// Variables outside the entry block would be allocated as the function runs. Returns the instruction after them.
static LLVMValueRef gather_variables(LLVMBasicBlockRef entry) {
    LLVMValueRef first_other = NULL;
    IR_EACH_INSTRUCTION(instruction, entry) {
        bool is_variable = LLVMIsAAllocaInst(instruction) && LLVMIsAConstant(LLVMGetOperand(instruction, 0));
        if (!is_variable && !first_other) first_other = instruction;
        if (!is_variable || !first_other) continue;
        IR_BUILDER builder = ir_builder_before(first_other);
        LLVMSetCurrentDebugLocation2(builder, NULL);
        LLVMInstructionRemoveFromParent(instruction);
        LLVMInsertIntoBuilder(builder, instruction);
    }
    return first_other;
}

// The code on the usual path has no place in the source, so a debugger counts it as prologue.
static void add_beginning(Watch *watch, LLVMMetadataRef place) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(watch->function);
    LLVMValueRef body = gather_variables(entry);
    LLVMBasicBlockRef after = open_gap(watch, body), rare = add_rare_block(watch);
    LLVMTypeRef pointer = ir_pointer_type(watch->module), word = ir_integer_type(watch->module, 64);
    IR_BUILDER builder = ir_builder_before(body);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    watch->block = LLVMBuildPhi(builder, LLVMTypeOf(watch->literal), "");
    LLVMReplaceAllUsesWith(watch->literal, watch->block);

    LLVMPositionBuilderAtEnd(builder, rare);
    LLVMSetCurrentDebugLocation2(builder, place);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(watch->module);
    LLVMValueRef arguments[] = {
        LLVMBuildBitCast(builder, watch->literal, pointer, ""),
        LLVMConstInt(word, LLVMABISizeOfType(layout, LLVMGetAllocatedType(watch->literal)), false),
        LLVMConstInt(word, LLVMGetAlignment(watch->literal), false),
    };
    LLVMValueRef call = build_weak_call(builder, BEGIN, pointer, arguments, 3);
    LLVMValueRef moved = LLVMBuildBitCast(builder, call, LLVMTypeOf(watch->literal), "");
    LLVMBuildBr(builder, after);

    LLVMPositionBuilderAtEnd(builder, entry);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    code_build_likely_branch(builder, LLVMBuildIsNull(builder, LLVMGetCalledValue(call), ""), after, rare);
    LLVMAddIncoming(watch->block, (LLVMValueRef[]){watch->literal, moved}, (LLVMBasicBlockRef[]){entry, rare}, 2);
}

static void add_ending(const Watch *watch, const char *name, LLVMValueRef instruction) {
    LLVMBasicBlockRef before = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef after = open_gap(watch, instruction), rare = add_rare_block(watch);
    IR_BUILDER builder = ir_builder_before(instruction);
    LLVMPositionBuilderAtEnd(builder, before);
    LLVMValueRef is_on_stack = LLVMBuildICmp(builder, LLVMIntEQ, watch->block, watch->literal, "");
    code_build_likely_branch(builder, is_on_stack, after, rare);

    LLVMPositionBuilderAtEnd(builder, rare);
    LLVMValueRef block = LLVMBuildBitCast(builder, watch->block, ir_pointer_type(watch->module), "");
    build_weak_call(builder, name, LLVMVoidTypeInContext(LLVMGetModuleContext(watch->module)), &block, 1);
    LLVMBuildBr(builder, after);
}

// The markers of a lifetime take the address last.
static unsigned address_index(LLVMValueRef marker) { return LLVMGetNumArgOperands(marker) - 1; }

// A literal's lifetime has an end of its own if its function was inlined.
static bool can_end_scope(LLVMValueRef marker) {
    if (!calls_intrinsic(marker, "llvm.lifetime.end")) return false;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(marker));
    if (is_last_call(marker) && leaves_frame(terminator)) return false;
    // Nothing may come between a call and the claim of the object that it returns.
    LLVMValueRef previous = action_before(marker);
    return previous && !(LLVMIsACallInst(previous) && code_is_pointer(previous) && LLVMGetFirstUse(previous));
}

// Where the literal is in the source: the place of the first store into it. Null if there is none.
static LLVMMetadataRef place_of_literal(const Watch *watch) {
    IR_EACH_BLOCK(block, watch->function) {
        IR_EACH_INSTRUCTION(instruction, block) {
            if (LLVMIsAStoreInst(instruction) && variable_at(LLVMGetOperand(instruction, 1)) == watch->literal)
                return LLVMInstructionGetDebugLoc(instruction);
        }
    }
    return NULL;
}

static void watch_literal(Watch *watch) {
    IrValues markers = {0}, exits = {0};
    IR_EACH_BLOCK(block, watch->function) {
        IR_EACH_INSTRUCTION(instruction, block) {
            if (leaves_frame(instruction)) ir_values_add(&exits, end_of_frame(instruction));
            if (!calls_intrinsic(instruction, "llvm.lifetime.")) continue;
            LLVMValueRef address = LLVMGetOperand(instruction, address_index(instruction));
            if (variable_at(address) == watch->literal) ir_values_add(&markers, instruction);
        }
    }
    add_beginning(watch, place_of_literal(watch));
    for (unsigned index = 0; index < markers.count; index++) {
        LLVMValueRef marker = markers.items[index];
        IR_BUILDER builder = ir_builder_before(marker);
        LLVMValueRef address = LLVMBuildBitCast(builder, watch->literal, ir_pointer_type(watch->module), "");
        LLVMSetOperand(marker, address_index(marker), address);
        if (can_end_scope(marker)) add_ending(watch, END_SCOPE, LLVMGetNextInstruction(marker));
    }
    for (unsigned index = 0; index < exits.count; index++) add_ending(watch, END, exits.items[index]);
    free((void *)markers.items);
    free((void *)exits.items);
}

static void watch_function(LLVMModuleRef module, const HfEdits *edits, LLVMValueRef function) {
    IrValues literals = {0};
    IR_EACH_INSTRUCTION(instruction, LLVMGetEntryBasicBlock(function)) {
        if (is_block_literal(instruction)) ir_values_add(&literals, instruction);
    }
    if (literals.count && can_watch(function)) {
        for (unsigned index = 0; index < literals.count; index++)
            watch_literal(&(Watch){module, edits, function, .literal = literals.items[index]});
    }
    free((void *)literals.items);
}

void hf_watch_stack_blocks(LLVMModuleRef module, const HfEdits *edits) {
    // Bitcode can be compiled again.
    if (LLVMGetNamedFunction(module, BEGIN)) return;
    IR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function)) watch_function(module, edits, function);
    }
}
