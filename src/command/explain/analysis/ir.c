#include "ir.h"

#include "common/support.h"
#include "explain/request.h"

#include <errno.h>
#include <llvm-c/IRReader.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_IR_MB = 1024 };

// From LLVM 19 on, a variable's place is a record beside the instructions, which the C interface can read only from 22
// on. This method of llvm::Function turns the records back into calls.
__attribute__((weak)) void
convert_debug_records(LLVMValueRef function) __asm__("_ZN4llvm8Function23convertFromNewDbgValuesEv");

// Machine IR is a series of YAML documents, the first of which holds the module's text.
static char *module_in(char *text, size_t *size) {
    static const char start[] = "--- |\n";
    if (!starts_with(text, start)) return text;
    text += strlen(start);
    char *end = strstr(text, "\n...\n");
    if (end) *end = '\0';
    *size = strlen(text);
    return text;
}

LLVMModuleRef ir_read(const char *path, const char *source_name) {
    static LLVMContextRef context;
    if (!context) context = LLVMContextCreate();
    size_t size;
    char *file = read_file(path, (size_t)MAX_IR_MB * MB, &size);
    if (!file && errno != EFBIG) fail("cannot read what clang made of %s: %s", source_name, strerror(errno));
    if (!file) fail("%s compiles to more than the %d MB that explain accepts", source_name, MAX_IR_MB);
    char *code = module_in(file, &size), *error;
    LLVMModuleRef module;
    if (LLVMParseIRInContext(context, LLVMCreateMemoryBufferWithMemoryRange(code, size, "IR", false), &module, &error))
        fail("cannot read what clang made of %s: %s", source_name, error);
    free(file);
    if (!convert_debug_records) return module;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
        convert_debug_records(function);
    return module;
}

static LLVMValueRef first_in(LLVMBasicBlockRef block) { return block ? LLVMGetFirstInstruction(block) : NULL; }

LLVMValueRef ir_first_instruction(LLVMValueRef function) {
    return LLVMIsAFunction(function) ? first_in(LLVMGetFirstBasicBlock(function)) : NULL;
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction) {
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    return next ? next : first_in(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

// The code of a @finally serves both kinds of path, and tests a flag to enter the blocks with these names.
static bool is_for_exceptions(LLVMBasicBlockRef block) {
    const char *name = LLVMGetBasicBlockName(block);
    return starts_with(name, "finally.rethrow") || starts_with(name, "finally.endcatch");
}

Map *ir_normal_blocks(LLVMValueRef function) {
    Map *reached = map_by_address();
    LLVMBasicBlockRef *pending = allocate(LLVMCountBasicBlocks(function) * sizeof *pending);
    size_t count = 0;
    pending[count++] = LLVMGetEntryBasicBlock(function);
    map_set(reached, pending[0], pending[0]);
    while (count > 0) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(pending[--count]);
        // The second successor of an invoke is where an exception lands.
        unsigned successors = LLVMIsAInvokeInst(branch) ? 1 : LLVMGetNumSuccessors(branch);
        for (unsigned index = 0; index < successors; index++) {
            LLVMBasicBlockRef block = LLVMGetSuccessor(branch, index);
            if (map_get(reached, block) || is_for_exceptions(block)) continue;
            map_set(reached, block, block);
            pending[count++] = block;
        }
    }
    free((void *)pending);
    return reached;
}

IrKind ir_kind(LLVMValueRef value) {
    if (!LLVMIsAInstruction(value)) return IR_OTHER;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAlloca: return IR_ALLOCA;
    case LLVMLoad: return IR_LOAD;
    case LLVMStore: return IR_STORE;
    case LLVMBitCast:
    case LLVMZExt:
    case LLVMSExt: return IR_CAST;
    case LLVMGetElementPtr: return IR_ELEMENT;
    case LLVMCall:
    case LLVMInvoke: return ir_global_after(LLVMGetCalledValue(value), "llvm.dbg.") ? IR_VARIABLE : IR_CALL;
    default: return IR_OTHER;
    }
}

const char *ir_name(LLVMValueRef value) {
    size_t length;
    const char *name = value ? LLVMGetValueName2(value, &length) : NULL;
    return name ? name : "";
}

static const char *name_after(LLVMValueRef value, const char *prefix) {
    return value && starts_with(ir_name(value), prefix) ? ir_name(value) + strlen(prefix) : NULL;
}

const char *ir_global_after(LLVMValueRef value, const char *prefix) {
    return name_after(LLVMIsAGlobalValue(value), prefix);
}

const char *ir_local_after(LLVMValueRef value, const char *prefix) {
    return LLVMIsAConstant(value) ? NULL : name_after(value, prefix);
}

static LLVMValueRef behind_expressions(LLVMValueRef value) {
    while (LLVMIsAConstantExpr(value)) value = LLVMGetOperand(value, 0);
    return value;
}

LLVMValueRef ir_operand(LLVMValueRef instruction, unsigned index) {
    if (!LLVMIsAInstruction(instruction)) return NULL;
    bool is_call = ir_kind(instruction) == IR_CALL;
    unsigned count = is_call ? LLVMGetNumArgOperands(instruction) : (unsigned)LLVMGetNumOperands(instruction);
    return index < count ? behind_expressions(LLVMGetOperand(instruction, index)) : NULL;
}

LLVMValueRef ir_callee(LLVMValueRef call) {
    return ir_kind(call) == IR_CALL ? behind_expressions(LLVMGetCalledValue(call)) : NULL;
}

// The operands of a bundle follow the arguments, and precede an invoke's two successors and the callee.
LLVMValueRef ir_attached_callee(LLVMValueRef call) {
    if (ir_kind(call) != IR_CALL) return NULL;
    unsigned arguments = LLVMGetNumArgOperands(call);
    if (arguments + 1 == (unsigned)LLVMGetNumOperands(call)) return NULL;
    return LLVMIsAFunction(behind_expressions(LLVMGetOperand(call, arguments)));
}

LLVMValueRef ir_initial_field(LLVMValueRef global, unsigned index) {
    LLVMValueRef value = LLVMIsAGlobalVariable(global) ? LLVMGetInitializer(global) : NULL;
    if (!LLVMIsAConstantStruct(value)) return index == 0 ? behind_expressions(value) : NULL;
    return index < (unsigned)LLVMGetNumOperands(value) ? behind_expressions(LLVMGetOperand(value, index)) : NULL;
}

const char *ir_constant_text(LLVMValueRef constant) {
    if (LLVMIsAConstantInt(constant) && LLVMGetIntTypeWidth(LLVMTypeOf(constant)) <= 64)
        return format("%llu", LLVMConstIntGetZExtValue(constant));
    if (!LLVMIsAConstantDataArray(constant) || !LLVMIsConstantString(constant)) return NULL;
    size_t size;
    const char *text = LLVMGetAsString(constant, &size);
    return allocated(strndup(text, size));
}
