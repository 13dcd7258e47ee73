#include "optimiser/code.h"
#include <stdlib.h>
#include <string.h>

#define FUNCTION_INDEX ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

const HfEdits *code_edits;

bool code_is_call(LLVMValueRef value) { return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value); }

bool code_is_branch(LLVMValueRef value) { return LLVMIsABranchInst(value) || LLVMIsASwitchInst(value); }

const char *code_callee_name(LLVMValueRef value) {
    LLVMValueRef callee = code_is_call(value) ? LLVMIsAFunction(ir_strip_casts(LLVMGetCalledValue(value))) : NULL;
    return callee ? ir_name(callee) : "";
}

bool code_calls(LLVMValueRef value, const char *name) { return strcmp(code_callee_name(value), name) == 0; }

bool code_is_pointer(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == 0;
}

static bool makes_no_code(LLVMValueRef instruction) {
    return LLVMIsAPHINode(instruction) || LLVMIsABitCastInst(instruction) || LLVMIsADbgInfoIntrinsic(instruction) ||
           strstr(code_callee_name(instruction), "llvm.lifetime.");
}

bool code_only_return_follows(LLVMValueRef instruction) {
    // Ends the search in a loop that does nothing.
    enum { MOST_BLOCKS = 32 };
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    for (unsigned blocks = 0; blocks < MOST_BLOCKS; blocks++) {
        while (makes_no_code(next)) next = LLVMGetNextInstruction(next);
        if (!code_is_branch(next) || LLVMGetNumSuccessors(next) != 1) break;
        next = LLVMGetFirstInstruction(LLVMGetSuccessor(next, 0));
    }
    return LLVMIsAReturnInst(next);
}

bool code_is_tail_call(LLVMValueRef call) {
    return LLVMIsACallInst(call) && LLVMIsTailCall(call) && code_only_return_follows(call);
}

LLVMValueRef code_object_behind(LLVMValueRef value) {
    value = ir_strip_casts(value);
    return code_calls(value, "llvm.objc.retain") ? code_object_behind(LLVMGetOperand(value, 0)) : value;
}

// LLVM knows some attributes by number and the others by name.
bool code_has_attribute(LLVMValueRef function, const char *name) {
    if (ir_attribute_kind(name)) return LLVMGetEnumAttributeAtIndex(function, FUNCTION_INDEX, ir_attribute_kind(name));
    return LLVMGetStringAttributeAtIndex(function, FUNCTION_INDEX, name, (unsigned)strlen(name));
}

bool code_argument_has_attribute(LLVMValueRef call, unsigned index, const char *name) {
    return LLVMGetCallSiteEnumAttribute(call, index + 1, ir_attribute_kind(name));
}

LLVMAttributeRef code_attribute_at(LLVMValueRef function, LLVMAttributeIndex index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index, ir_attribute_kind(name));
}

LLVMAttributeRef code_attribute(LLVMModuleRef module, const char *name, uint64_t value) {
    if (!ir_attribute_kind(name)) return NULL;
    return LLVMCreateEnumAttribute(LLVMGetModuleContext(module), ir_attribute_kind(name), value);
}

void code_add_call_attribute(LLVMValueRef call, const char *name) {
    LLVMModuleRef module = code_module_of(LLVMGetInstructionParent(call));
    LLVMAddCallSiteAttribute(call, FUNCTION_INDEX, code_attribute(module, name, 0));
}

void code_forget_effects(LLVMValueRef function) {
    static const char *const names[] = {"memory", "readnone",   "readonly", "writeonly",
                                        "nosync", "argmemonly", "nofree",   "norecurse"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        if (ir_attribute_kind(names[index]))
            LLVMRemoveEnumAttributeAtIndex(function, FUNCTION_INDEX, ir_attribute_kind(names[index]));
}

unsigned code_size(LLVMValueRef function) {
    unsigned size = 0;
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(instruction, block)
        size += !LLVMIsADbgInfoIntrinsic(instruction) && !LLVMIsABitCastInst(instruction);
    }
    return size;
}

LLVMValueRef code_attached_function(LLVMValueRef call) {
    unsigned arguments = LLVMGetNumArgOperands(call);
    // The callee is the last operand, after an invoke's two successors.
    unsigned in_bundles = (unsigned)LLVMGetNumOperands(call) - arguments - (LLVMIsAInvokeInst(call) ? 3 : 1);
    return in_bundles ? ir_strip_casts(LLVMGetOperand(call, arguments)) : NULL;
}

bool code_is_left_alone(LLVMValueRef function) {
    static const char *const attributes[] = {
        "no-builtin-objc_msgSend", // the flag that turns the optimiser off
        "optnone",
        "naked",
        // These add checks or calls later, which an access through a table would skip.
        "sanitize_address",
        "sanitize_hwaddress",
        "sanitize_memory",
        "sanitize_thread",
        "instrument-function-entry-inlined",
        "fentry-call",
    };
    for (size_t index = 0; index < sizeof attributes / sizeof *attributes; index++)
        if (code_has_attribute(function, attributes[index])) return true;
    return LLVMIsDeclaration(function);
}

bool code_is_for_executable(LLVMModuleRef module) {
    return ir_has_module_flag(module, "PIE Level") || !ir_has_module_flag(module, "PIC Level");
}

LLVMValueRef code_function_of(LLVMValueRef instruction) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

LLVMModuleRef code_module_of(LLVMBasicBlockRef block) { return LLVMGetGlobalParent(LLVMGetBasicBlockParent(block)); }

LLVMValueRef code_add_constant(LLVMModuleRef module, LLVMValueRef value) {
    LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(value), ".holdfast_constant");
    LLVMSetInitializer(global, value);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, true);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    return ir_as_pointer(module, global);
}

LLVMValueRef code_build_cast(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type) {
    return code_is_pointer(value) ? LLVMBuildBitCast(builder, value, type, "") : value;
}

LLVMValueRef code_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count) {
    enum { MOST_ARGUMENTS = 4 };
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMTypeRef parameters[MOST_ARGUMENTS];
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function) {
        for (unsigned index = 0; index < count; index++) parameters[index] = LLVMTypeOf(arguments[index]);
        function = LLVMAddFunction(module, name, LLVMFunctionType(result, parameters, count, false));
        if (!LLVMGetIntrinsicID(function)) ir_add_attribute(function, "nonlazybind");
    }
    LLVMValueRef values[MOST_ARGUMENTS];
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (LLVMCountParamTypes(type) != count) ir_fail(ir_format("%s is declared with other parameters", name));
    LLVMGetParamTypes(type, parameters);
    for (unsigned index = 0; index < count; index++)
        values[index] = code_build_cast(builder, arguments[index], parameters[index]);
    LLVMValueRef call = LLVMBuildCall2(builder, type, function, values, count, "");
    code_add_call_attribute(call, "nounwind");
    return call;
}

void code_build_retain(LLVMBuilderRef builder, LLVMValueRef object) {
    object = code_build_cast(builder, object, ir_pointer_type(code_module_of(LLVMGetInsertBlock(builder))));
    code_build_call(builder, "llvm.objc.retain", LLVMTypeOf(object), &object, 1);
}

void code_build_release(LLVMBuilderRef builder, LLVMValueRef object) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    object = code_build_cast(builder, object, ir_pointer_type(module));
    code_build_call(builder, "llvm.objc.release", LLVMVoidTypeInContext(LLVMGetModuleContext(module)), &object, 1);
}

void code_build_strong_store(LLVMBuilderRef builder, LLVMValueRef variable, LLVMValueRef object) {
    variable = code_build_address(builder, variable, NULL, LLVMTypeOf(object));
    code_build_retain(builder, object);
    LLVMValueRef old = LLVMBuildLoad2(builder, LLVMTypeOf(object), variable, "");
    LLVMBuildStore(builder, object, variable);
    code_build_release(builder, old);
}

LLVMValueRef code_build_address(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset, LLVMTypeRef type) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMValueRef address = LLVMBuildBitCast(builder, base, ir_pointer_type(module), "");
    if (offset) address = LLVMBuildGEP2(builder, ir_integer_type(module, 8), address, &offset, 1, "");
    return LLVMBuildBitCast(builder, address, LLVMPointerType(type, 0), "");
}

void code_expect_successor(LLVMValueRef branch, unsigned likely) {
    // The weights of __builtin_expect.
    enum { LIKELY_WEIGHT = 2000, UNLIKELY_WEIGHT = 1 };
    static const char kind[] = "prof", label[] = "branch_weights";
    LLVMModuleRef module = code_module_of(LLVMGetInstructionParent(branch));
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMMetadataRef fields[3] = {LLVMMDStringInContext2(context, label, sizeof label - 1)};
    for (unsigned index = 0; index < 2; index++) {
        unsigned weight = index == likely ? LIKELY_WEIGHT : UNLIKELY_WEIGHT;
        fields[1 + index] = LLVMValueAsMetadata(LLVMConstInt(ir_integer_type(module, 32), weight, false));
    }
    LLVMSetMetadata(branch, LLVMGetMDKindIDInContext(context, kind, sizeof kind - 1),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, fields, 3)));
}

void code_build_likely_branch(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef likely,
                              LLVMBasicBlockRef unlikely) {
    code_expect_successor(LLVMBuildCondBr(builder, condition, likely, unlikely), 0);
}

LLVMBasicBlockRef code_add_block_before(LLVMBasicBlockRef block) {
    return LLVMInsertBasicBlockInContext(LLVMGetModuleContext(code_module_of(block)), block, "");
}

LLVMBasicBlockRef code_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    LLVMBasicBlockRef between = code_add_block_before(to);
    IR_BUILDER builder = ir_builder_before(terminator);
    LLVMPositionBuilderAtEnd(builder, between);
    LLVMBuildBr(builder, to);
    for (unsigned index = 0; index < LLVMGetNumSuccessors(terminator); index++)
        if (LLVMGetSuccessor(terminator, index) == to) LLVMSetSuccessor(terminator, index, between);
    code_edits->redirect_phis(to, from, between);
    return between;
}

unsigned code_normal_successors(LLVMValueRef terminator) {
    return LLVMIsAInvokeInst(terminator) ? 1 : LLVMGetNumSuccessors(terminator);
}

// The next successor that has not been seen, or null. `seen` holds one more than the number of those already tried.
static LLVMValueRef next_unseen_successor(Map *seen, LLVMValueRef block) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(block));
    unsigned count = code_normal_successors(terminator);
    for (unsigned index = (unsigned)map_get(seen, block) - 1; index < count; index++) {
        LLVMValueRef successor = LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, index));
        if (map_get(seen, successor)) continue;
        map_set(seen, block, index + 2);
        return successor;
    }
    return NULL;
}

IrValues code_normal_blocks(LLVMValueRef function) {
    return code_normal_blocks_between(LLVMGetEntryBasicBlock(function), NULL);
}

IrValues code_normal_blocks_between(LLVMBasicBlockRef first, LLVMBasicBlockRef end) {
    IrValues path = {0}, finished = {0}, order = {0};
    Map seen = {0};
    ir_values_add(&path, LLVMBasicBlockAsValue(first));
    if (end) map_set(&seen, LLVMBasicBlockAsValue(end), 1);
    map_set(&seen, path.items[0], 1);
    while (path.count) {
        LLVMValueRef next = next_unseen_successor(&seen, path.items[path.count - 1]);
        if (next) {
            map_set(&seen, next, 1);
            ir_values_add(&path, next);
        } else {
            ir_values_add(&finished, path.items[--path.count]);
        }
    }
    while (finished.count) ir_values_add(&order, finished.items[--finished.count]);
    free((void *)path.items);
    free((void *)finished.items);
    map_clear(&seen);
    return order;
}

Map code_loop_ends(const IrValues *blocks) {
    Map seen = {0}, ends = {0};
    for (unsigned index = 0; index < blocks->count; index++) {
        map_set(&seen, blocks->items[index], true);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(blocks->items[index]));
        for (unsigned number = 0; number < LLVMGetNumSuccessors(terminator); number++) {
            LLVMValueRef successor = LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, number));
            if (map_get(&seen, successor)) map_set(&ends, successor, index + 1);
        }
    }
    map_clear(&seen);
    return ends;
}

IrValues code_calls_in(LLVMValueRef function, const char *callee) {
    size_t length = strlen(callee);
    size_t compared = strchr("._", callee[length - 1]) ? length : length + 1;
    IrValues calls = {0};
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(instruction, block)
        if (strncmp(code_callee_name(instruction), callee, compared) == 0) ir_values_add(&calls, instruction);
    }
    return calls;
}
