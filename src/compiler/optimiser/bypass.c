#include "optimiser/bypass.h"
#include "optimiser/accessors.h"
#include <string.h>

static LLVMValueRef table_for(LLVMModuleRef module, const Send *send, IrValues *tables) {
    unsigned kind = send->operation + send->type;
    IR_TEXT symbol = ir_format(".holdfast_accessors_%x_%s", kind, send->selector);
    LLVMValueRef table = LLVMGetNamedGlobal(module, symbol);
    if (table) return table;
    LLVMTypeRef type = LLVMArrayType(ir_integer_type(module, 64), HF_ACCESSOR_TABLE_LENGTH);
    table = LLVMAddGlobal(module, type, symbol);
    LLVMSetInitializer(table, LLVMConstNull(type));
    ir_define_once_per_image(table);

    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef text = LLVMConstStringInContext(context, send->selector, (unsigned)strlen(send->selector), false);
    LLVMValueRef fields[] = {code_add_constant(module, text), ir_as_pointer(module, table),
                             LLVMConstInt(ir_integer_type(module, 32), kind, false)};
    ir_values_add(tables, LLVMConstStructInContext(context, fields, 3, false));
    return table;
}

// Volatile, because each send must see what another thread has written, even in a loop that no longer calls anything.
static LLVMValueRef build_fresh_load(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset, LLVMTypeRef type) {
    LLVMValueRef load = LLVMBuildLoad2(builder, type, code_build_address(builder, base, offset, type), "");
    LLVMSetVolatile(load, true);
    return load;
}

static void build_check(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef failed) {
    LLVMBasicBlockRef passed = code_add_block_before(LLVMGetNextBasicBlock(LLVMGetInsertBlock(builder)));
    code_build_likely_branch(builder, condition, passed, failed);
    LLVMPositionBuilderAtEnd(builder, passed);
}

// For a receiver that is not nil. Returns the ivar's offset, and leaves the builder where all the checks have passed.
static LLVMValueRef build_lookup(LLVMBuilderRef builder, LLVMValueRef receiver, LLVMValueRef table,
                                 LLVMBasicBlockRef send) {
    LLVMTypeRef word = ir_integer_type(code_module_of(send), 64);
    LLVMValueRef address = LLVMBuildPtrToInt(builder, receiver, word, "");
    LLVMValueRef tag = LLVMBuildAnd(builder, address, LLVMConstInt(word, HF_ACCESSOR_TAG_MASK, false), "");
    build_check(builder, LLVMBuildIsNull(builder, tag, ""), send);

    LLVMValueRef cls = build_fresh_load(builder, receiver, NULL, word);
    LLVMValueRef place_mask = LLVMConstInt(word, (HF_ACCESSOR_TABLE_LENGTH - 1) * sizeof(uint64_t), false);
    LLVMValueRef entry = build_fresh_load(builder, table, LLVMBuildAnd(builder, cls, place_mask, ""), word);
    // What is left of any other class's entry is too large to be an offset.
    LLVMValueRef shifted = LLVMBuildShl(builder, cls, LLVMConstInt(word, HF_ACCESSOR_OFFSET_BITS, false), "");
    LLVMValueRef offset = LLVMBuildSub(builder, entry, shifted, "");
    LLVMValueRef limit = LLVMConstInt(word, 1 << HF_ACCESSOR_OFFSET_BITS, false);
    build_check(builder, LLVMBuildICmp(builder, LLVMIntULT, offset, limit, ""), send);
    return offset;
}

// An ivar of a packed type may lie at any address, so these accesses promise no alignment.
static LLVMValueRef build_get(LLVMBuilderRef builder, const Send *send, LLVMValueRef offset) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMTypeRef result = LLVMTypeOf(send->call), stored = result;
    if (send->type == HF_ACCESS_BOOL) stored = ir_integer_type(module, 8);
    if (send->type == HF_ACCESS_POINTER) stored = ir_pointer_type(module);
    LLVMValueRef receiver = LLVMGetOperand(send->call, SEND_RECEIVER);
    if (send->operation == HF_ACCESS_GET_WEAK) {
        LLVMValueRef ivar = code_build_address(builder, receiver, offset, stored);
        return LLVMBuildBitCast(builder, code_build_call(builder, "llvm.objc.loadWeakRetained", stored, &ivar, 1),
                                result, "");
    }
    LLVMValueRef value = build_fresh_load(builder, receiver, offset, stored);
    LLVMSetAlignment(value, 1);
    if (send->operation == HF_ACCESS_GET_OBJECT) value = code_build_retain(builder, value);
    return LLVMBuildTruncOrBitCast(builder, value, result, "");
}

static void build_set(LLVMBuilderRef builder, const Send *send, LLVMValueRef offset) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMValueRef value = LLVMGetOperand(send->call, SEND_VALUE);
    if (send->type == HF_ACCESS_BOOL) value = LLVMBuildZExt(builder, value, ir_integer_type(module, 8), "");
    if (send->type == HF_ACCESS_POINTER) value = LLVMBuildBitCast(builder, value, ir_pointer_type(module), "");
    LLVMValueRef ivar =
        code_build_address(builder, LLVMGetOperand(send->call, SEND_RECEIVER), offset, LLVMTypeOf(value));
    if (send->operation == HF_ACCESS_SET)
        LLVMSetAlignment(LLVMBuildStore(builder, value, ivar), 1);
    else if (send->operation == HF_ACCESS_SET_WEAK)
        code_build_call(builder, "llvm.objc.storeWeak", LLVMTypeOf(value), (LLVMValueRef[]){ivar, value}, 2);
    else
        code_build_call(builder, "llvm.objc.storeStrong", LLVMTypeOf(send->call), (LLVMValueRef[]){ivar, value}, 2);
}

// Only the send needs the selector now, so it loads its own.
static void reload_selector(LLVMValueRef call) {
    LLVMValueRef selector = LLVMGetOperand(call, SEND_SELECTOR);
    IR_BUILDER builder = ir_builder_before(call);
    LLVMValueRef load = LLVMInstructionClone(ir_strip_casts(selector));
    LLVMInsertIntoBuilder(builder, load);
    LLVMSetOperand(call, SEND_SELECTOR, LLVMBuildBitCast(builder, load, LLVMTypeOf(selector), ""));
}

void bypass_send(const Send *send, IrValues *tables) {
    IR_BUILDER builder = ir_builder_before(send->call);
    CodeDetour detour = code_isolate_call(send->call);
    reload_selector(send->call);
    LLVMPositionBuilderAtEnd(builder, detour.before);
    LLVMValueRef table = table_for(code_module_of(detour.call), send, tables);
    LLVMValueRef receiver = LLVMGetOperand(send->call, SEND_RECEIVER);
    build_check(builder, LLVMBuildIsNotNull(builder, receiver, ""), detour.after);
    LLVMValueRef offset = build_lookup(builder, receiver, table, detour.call);
    if (LLVMGetTypeKind(LLVMTypeOf(send->call)) == LLVMVoidTypeKind) {
        build_set(builder, send, offset);
        LLVMBuildBr(builder, detour.after);
        return;
    }
    LLVMValueRef values[] = {build_get(builder, send, offset), send->call, LLVMConstNull(LLVMTypeOf(send->call))};
    LLVMBasicBlockRef blocks[] = {LLVMGetInsertBlock(builder), detour.call, detour.before};
    LLVMBuildBr(builder, detour.after);
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(detour.after));
    LLVMValueRef result = LLVMBuildPhi(builder, LLVMTypeOf(send->call), "");
    LLVMReplaceAllUsesWith(send->call, result);
    LLVMAddIncoming(result, values, blocks, 3);
}
