#include "optimiser/bypass.h"
#include "optimiser/accessors.h"
#include "optimiser/guards.h"
#include <string.h>

enum { SETTER_VALUE = 2 };

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

// For a method of another file. Names of these forms are nearly always those of Foundation's computations.
static bool could_name_getter(const char *name) {
    static const char *const words[] = {"alloc", "autorelease", "class", "copy",  "description",
                                        "init",  "mutableCopy", "new",   "retain"};
    static const char *const endings[] = {"Enumerator", "Object", "String", "Value"};
    for (size_t index = 0; index < sizeof words / sizeof *words; index++)
        if (selector_has_family(name, words[index])) return false;
    for (size_t index = 0; index < sizeof endings / sizeof *endings; index++)
        if (ends_with(name, endings[index])) return false;
    return true;
}

// These two return the operation, or 0.
static unsigned getter_operation(const Send *send, unsigned known) {
    if (!LLVMGetFirstUse(send->call) || (!known && !could_name_getter(send->selector))) return 0;
    Claim claim = send_claim(send->call);
    if (claim == CLAIM_NONE) return send_result_may_be_handed_over(send->call) ? 0 : HF_ACCESS_GET;
    if (claim != CLAIM_RETAIN) return 0;
    return known == HF_ACCESS_GET_WEAK ? known : HF_ACCESS_GET_OBJECT;
}

static unsigned setter_operation(const Send *send, unsigned known) {
    if (!known && !selector_has_family(send->selector, "set")) return 0;
    if (code_argument_has_attribute(send->call, SETTER_VALUE, "byval")) return 0;
    if (!code_is_pointer(LLVMGetOperand(send->call, SETTER_VALUE))) return HF_ACCESS_SET;
    return known == HF_ACCESS_SET_WEAK ? known : HF_ACCESS_SET_OBJECT;
}

unsigned bypass_access_for(const Send *send, unsigned known) {
    bool has_result = LLVMGetTypeKind(LLVMTypeOf(send->call)) != LLVMVoidTypeKind;
    if (send->super_lookup || send->receiver_index || LLVMGetNumArgOperands(send->call) != (has_result ? 2 : 3))
        return 0;
    unsigned type = accessor_type(LLVMTypeOf(has_result ? send->call : LLVMGetOperand(send->call, SETTER_VALUE)));
    known &= HF_ACCESS_OPERATION_MASK;
    unsigned operation = has_result ? getter_operation(send, known) : setter_operation(send, known);
    return type && operation ? operation + type : 0;
}

LLVMValueRef bypass_table(LLVMModuleRef module, const Send *send, unsigned kind, IrValues *tables) {
    IR_TEXT symbol = ir_format(".holdfast_accessors_%x_%s", kind, send->selector);
    LLVMValueRef table = LLVMGetNamedGlobal(module, symbol);
    if (table) return table;
    LLVMTypeRef type = guards_table_type(module);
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

// An ivar of a packed type may lie at any address, so these accesses promise no alignment.
static LLVMValueRef build_get(LLVMBuilderRef builder, const Send *send, unsigned access, LLVMValueRef offset) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    unsigned operation = access & HF_ACCESS_OPERATION_MASK;
    LLVMTypeRef result = LLVMTypeOf(send->call), stored = result;
    if (access - operation == HF_ACCESS_BOOL) stored = ir_integer_type(module, 8);
    if (access - operation == HF_ACCESS_POINTER) stored = ir_pointer_type(module);
    LLVMValueRef ivar = code_build_address(builder, send->receiver, offset, stored);
    if (operation == HF_ACCESS_GET_WEAK)
        return code_build_call(builder, "llvm.objc.loadWeakRetained", stored, &ivar, 1);

    LLVMValueRef value = LLVMBuildLoad2(builder, stored, ivar, "");
    LLVMSetAlignment(value, 1);
    if (operation == HF_ACCESS_GET_OBJECT) code_build_retain(builder, value);
    return LLVMBuildTruncOrBitCast(builder, value, result, "");
}

static void build_set(LLVMBuilderRef builder, const Send *send, unsigned access, LLVMValueRef offset) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    unsigned operation = access & HF_ACCESS_OPERATION_MASK;
    LLVMValueRef value = code_build_cast(builder, LLVMGetOperand(send->call, SETTER_VALUE), ir_pointer_type(module));
    if (access - operation == HF_ACCESS_BOOL) value = LLVMBuildZExt(builder, value, ir_integer_type(module, 8), "");
    LLVMValueRef ivar = code_build_address(builder, send->receiver, offset, LLVMTypeOf(value));
    if (operation == HF_ACCESS_SET)
        LLVMSetAlignment(LLVMBuildStore(builder, value, ivar), 1);
    else if (operation == HF_ACCESS_SET_WEAK)
        code_build_call(builder, "llvm.objc.storeWeak", LLVMTypeOf(value), (LLVMValueRef[]){ivar, value}, 2);
    else
        code_build_strong_store(builder, ivar, value);
}

LLVMValueRef bypass_build(Detour *detour, const Send *send, unsigned access, LLVMValueRef offset) {
    if (detour->result) return build_get(detour->builder, send, access, offset);
    build_set(detour->builder, send, access, offset);
    return NULL;
}
