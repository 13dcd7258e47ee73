#include "optimiser/accessors.h"
#include "optimiser/code.h"

enum { SELF, CMD, VALUE };
enum { MOST_EFFECTS = 4 };

// What a function does, apart from computing values and loading an ivar's offset.
typedef struct {
    LLVMValueRef self;
    LLVMValueRef effects[MOST_EFFECTS];
    unsigned count;
    LLVMValueRef result; // null if there is none
    LLVMValueRef ivar;   // the address that a matched accessor uses
} Body;

unsigned accessor_type(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMPointerTypeKind: return LLVMGetPointerAddressSpace(type) ? 0 : HF_ACCESS_POINTER;
    case LLVMFloatTypeKind: return HF_ACCESS_FLOAT;
    case LLVMDoubleTypeKind: return HF_ACCESS_DOUBLE;
    case LLVMIntegerTypeKind: break;
    default: return 0;
    }
    switch (LLVMGetIntTypeWidth(type)) {
    case 1: return HF_ACCESS_BOOL;
    case 8: return HF_ACCESS_8_BITS;
    case 16: return HF_ACCESS_16_BITS;
    case 32: return HF_ACCESS_32_BITS;
    case 64: return HF_ACCESS_64_BITS;
    default: return 0;
    }
}

LLVMValueRef ivar_offset_variable(LLVMValueRef value) {
    if (!LLVMIsALoadInst(value)) return NULL;
    unsigned type = accessor_type(LLVMTypeOf(value));
    if (type != HF_ACCESS_32_BITS && type != HF_ACCESS_64_BITS) return NULL;
    LLVMValueRef variable = ir_strip_casts(LLVMGetOperand(value, 0));
    return ir_name_after(variable, "__objc_ivar_offset_") || ir_name_after(variable, "OBJC_IVAR_$_") ? variable : NULL;
}

static bool has_no_effect(LLVMValueRef instruction) {
    return LLVMIsACastInst(instruction) || LLVMIsAGetElementPtrInst(instruction) || LLVMIsAICmpInst(instruction) ||
           LLVMIsADbgInfoIntrinsic(instruction) || ivar_offset_variable(instruction);
}

static bool read_body(LLVMValueRef function, Body *body) {
    if (LLVMCountBasicBlocks(function) != 1) return false;
    body->self = LLVMGetParam(function, SELF);
    IR_EACH_INSTRUCTION(instruction, LLVMGetEntryBasicBlock(function)) {
        if (LLVMIsAReturnInst(instruction)) {
            body->result = LLVMGetNumOperands(instruction) ? LLVMGetOperand(instruction, 0) : NULL;
            return true;
        }
        if (has_no_effect(instruction)) continue;
        if (body->count == MOST_EFFECTS) return false;
        body->effects[body->count++] = instruction;
    }
    return false;
}

// The loads of an atomic scalar property are unordered, which asks for no more than one instruction.
static bool is_ivar_load(Body *body, LLVMValueRef load) {
    if (!LLVMIsALoadInst(load) || LLVMGetVolatile(load) || LLVMGetOrdering(load) > LLVMAtomicOrderingUnordered)
        return false;
    body->ivar = ir_strip_casts(LLVMGetOperand(load, 0));
    return true;
}

// An atomic or volatile store may be a signal to another thread, so deferred retains must not pass it.
static bool is_plain_store(LLVMValueRef store) {
    return LLVMIsAStoreInst(store) && !LLVMGetVolatile(store) && LLVMGetOrdering(store) == LLVMAtomicOrderingNotAtomic;
}

static bool calls_on(LLVMValueRef call, const char *name, LLVMValueRef object) {
    return code_calls(call, name) && code_object_behind(LLVMGetOperand(call, 0)) == object;
}

// A bool is a byte in memory, which holds 0 or 1.
static bool is_bool_from(LLVMValueRef value, LLVMValueRef byte) {
    if (accessor_type(LLVMTypeOf(byte)) != HF_ACCESS_8_BITS) return false;
    if (LLVMIsATruncInst(value)) return LLVMGetOperand(value, 0) == byte;
    return LLVMIsAICmpInst(value) && LLVMGetICmpPredicate(value) == LLVMIntNE && LLVMGetOperand(value, 0) == byte &&
           LLVMIsNull(LLVMGetOperand(value, 1));
}

static bool is_byte_from(LLVMValueRef value, LLVMValueRef flag) {
    return LLVMIsAZExtInst(value) && accessor_type(LLVMTypeOf(value)) == HF_ACCESS_8_BITS &&
           LLVMGetOperand(value, 0) == flag;
}

static bool is_retained_and_autoreleased(const Body *body) {
    LLVMValueRef object = body->effects[0], last = body->effects[body->count - 1];
    if (ir_strip_casts(body->result) != last && code_object_behind(body->result) != object) return false;
    if (body->count == 2) return calls_on(last, "llvm.objc.retainAutoreleaseReturnValue", object);
    return body->count == 3 && calls_on(body->effects[1], "llvm.objc.retain", object) &&
           calls_on(last, "llvm.objc.autoreleaseReturnValue", object);
}

static bool is_weak_load(Body *body) {
    LLVMValueRef load = body->effects[0], last = body->effects[body->count - 1];
    if (body->count != 2 || !code_calls(load, "llvm.objc.loadWeakRetained")) return false;
    body->ivar = ir_strip_casts(LLVMGetOperand(load, 0));
    LLVMValueRef result = ir_strip_casts(body->result);
    return calls_on(last, "llvm.objc.autoreleaseReturnValue", load) && (result == load || result == last);
}

static bool is_weak_store(Body *body, LLVMValueRef value) {
    LLVMValueRef store = body->effects[0];
    if (body->count != 1 || !code_calls(store, "llvm.objc.storeWeak")) return false;
    body->ivar = ir_strip_casts(LLVMGetOperand(store, 0));
    return ir_strip_casts(LLVMGetOperand(store, 1)) == value;
}

// These two return the kind, or 0.
static unsigned match_getter(Body *body) {
    unsigned type = accessor_type(LLVMTypeOf(body->result));
    LLVMValueRef load = body->effects[0];
    if (type == HF_ACCESS_POINTER && is_weak_load(body)) return HF_ACCESS_GET_WEAK + type;
    if (!type || !is_ivar_load(body, load)) return 0;
    if (body->count > 1)
        return type == HF_ACCESS_POINTER && is_retained_and_autoreleased(body) ? HF_ACCESS_GET_OBJECT + type : 0;
    bool returns_it = type == HF_ACCESS_BOOL ? is_bool_from(body->result, load) : ir_strip_casts(body->result) == load;
    return returns_it ? HF_ACCESS_GET + type : 0;
}

// The steps of objc_storeStrong. The retain and the load of the old value may come in either order.
static bool is_strong_store(Body *body, LLVMValueRef value) {
    if (body->count != 4) return false;
    bool loads_first = LLVMIsALoadInst(body->effects[0]);
    LLVMValueRef retain = body->effects[loads_first], old = body->effects[!loads_first], store = body->effects[2];
    if (!calls_on(retain, "llvm.objc.retain", value) || !is_ivar_load(body, old) || !is_plain_store(store))
        return false;
    return code_object_behind(LLVMGetOperand(store, 0)) == value &&
           ir_strip_casts(LLVMGetOperand(store, 1)) == body->ivar &&
           calls_on(body->effects[3], "llvm.objc.release", old);
}

static unsigned match_setter(Body *body, LLVMValueRef value) {
    unsigned type = accessor_type(LLVMTypeOf(value));
    if (!type) return 0;
    if (type == HF_ACCESS_POINTER && is_weak_store(body, value)) return HF_ACCESS_SET_WEAK + type;
    if (type == HF_ACCESS_POINTER) return is_strong_store(body, value) ? HF_ACCESS_SET_OBJECT + type : 0;
    LLVMValueRef store = body->effects[0];
    if (body->count != 1 || !is_plain_store(store)) return 0;
    body->ivar = ir_strip_casts(LLVMGetOperand(store, 1));
    LLVMValueRef stored = LLVMGetOperand(store, 0);
    bool stores_it = type == HF_ACCESS_BOOL ? is_byte_from(stored, value) : stored == value;
    return stores_it ? HF_ACCESS_SET + type : 0;
}

// The number of bytes from `self` to the ivar, or null if the address has another form.
static LLVMValueRef ivar_offset(const Body *body) {
    LLVMValueRef address = LLVMIsAGetElementPtrInst(body->ivar);
    if (!address || LLVMGetNumOperands(address) != 2) return NULL;
    if (accessor_type(LLVMGetGEPSourceElementType(address)) != HF_ACCESS_8_BITS) return NULL;
    if (ir_strip_casts(LLVMGetOperand(address, 0)) != body->self) return NULL;
    LLVMValueRef offset = LLVMGetOperand(address, 1);
    return LLVMIsAZExtInst(offset) || LLVMIsASExtInst(offset) ? LLVMGetOperand(offset, 0) : offset;
}

static unsigned match(LLVMValueRef function, Body *body) {
    unsigned parameters = LLVMCountParams(function);
    if (LLVMGetFunctionCallConv(function) != LLVMCCallConv) return 0;
    if (parameters < 2 || !read_body(function, body) || !body->count) return 0;
    if (parameters == 2 && body->result) return match_getter(body);
    if (parameters == 3 && !body->result) return match_setter(body, LLVMGetParam(function, VALUE));
    return 0;
}

Accessor accessor_match(LLVMValueRef method) {
    const Accessor none = {0};
    Body body = {0};
    unsigned kind = match(method, &body);
    LLVMValueRef offset = kind ? ivar_offset(&body) : NULL;
    if (!offset) return none;
    LLVMValueRef variable = ivar_offset_variable(offset);
    if (!variable && !LLVMIsAConstantInt(offset)) return none;
    unsigned long long constant = variable ? 0 : LLVMConstIntGetZExtValue(offset);
    if (constant >> HF_PAYLOAD_BITS) return none;

    LLVMModuleRef module = LLVMGetGlobalParent(method);
    LLVMTypeRef word = ir_integer_type(module, 32);
    LLVMValueRef fields[] = {ir_as_pointer(module, method),
                             variable ? ir_as_pointer(module, variable) : LLVMConstNull(ir_pointer_type(module)),
                             LLVMConstInt(word, constant, false), LLVMConstInt(word, kind, false)};
    return (Accessor){kind, LLVMConstStructInContext(LLVMGetModuleContext(module), fields, 4, false)};
}
