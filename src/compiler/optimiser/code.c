#include "optimiser/code.h"
#include <stdlib.h>
#include <string.h>

const HfBlockEdits *code_edits;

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

LLVMValueRef code_object_behind(LLVMValueRef value) {
    value = ir_strip_casts(value);
    return code_calls(value, "llvm.objc.retain") ? code_object_behind(LLVMGetOperand(value, 0)) : value;
}

// LLVM knows some attributes by number and the others by name.
bool code_has_attribute(LLVMValueRef function, const char *name) {
    const LLVMAttributeIndex index = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    if (kind) return LLVMGetEnumAttributeAtIndex(function, index, kind);
    return LLVMGetStringAttributeAtIndex(function, index, name, (unsigned)strlen(name));
}

bool code_argument_has_attribute(LLVMValueRef call, unsigned index, const char *name) {
    return LLVMGetCallSiteEnumAttribute(call, index + 1, LLVMGetEnumAttributeKindForName(name, strlen(name)));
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

static LLVMAttributeRef attribute_named(LLVMModuleRef module, const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMCreateEnumAttribute(LLVMGetModuleContext(module), kind, 0);
}

LLVMValueRef code_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                             unsigned count) {
    enum { MOST_ARGUMENTS = 4 };
    const LLVMAttributeIndex index = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMTypeRef parameters[MOST_ARGUMENTS];
    for (unsigned argument = 0; argument < count; argument++) parameters[argument] = LLVMTypeOf(arguments[argument]);
    LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);

    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function) {
        function = LLVMAddFunction(module, name, type);
        if (!LLVMGetIntrinsicID(function))
            LLVMAddAttributeAtIndex(function, index, attribute_named(module, "nonlazybind"));
    }
    LLVMValueRef call = LLVMBuildCall2(builder, type, function, arguments, count, "");
    LLVMAddCallSiteAttribute(call, index, attribute_named(module, "nounwind"));
    return call;
}

LLVMValueRef code_build_retain(LLVMBuilderRef builder, LLVMValueRef object) {
    return code_build_call(builder, "llvm.objc.retain", LLVMTypeOf(object), &object, 1);
}

LLVMValueRef code_build_address(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset, LLVMTypeRef type) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMValueRef address = LLVMBuildBitCast(builder, base, ir_pointer_type(module), "");
    if (offset) address = LLVMBuildGEP2(builder, ir_integer_type(module, 8), address, &offset, 1, "");
    return LLVMBuildBitCast(builder, address, LLVMPointerType(type, 0), "");
}

void code_build_likely_branch(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef likely,
                              LLVMBasicBlockRef unlikely) {
    // The weights of __builtin_expect.
    enum { LIKELY_WEIGHT = 2000, UNLIKELY_WEIGHT = 1 };
    static const char kind[] = "prof", label[] = "branch_weights";
    LLVMModuleRef module = code_module_of(likely);
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef weight = ir_integer_type(module, 32);
    LLVMMetadataRef fields[] = {LLVMMDStringInContext2(context, label, sizeof label - 1),
                                LLVMValueAsMetadata(LLVMConstInt(weight, LIKELY_WEIGHT, false)),
                                LLVMValueAsMetadata(LLVMConstInt(weight, UNLIKELY_WEIGHT, false))};
    LLVMSetMetadata(LLVMBuildCondBr(builder, condition, likely, unlikely),
                    LLVMGetMDKindIDInContext(context, kind, sizeof kind - 1),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, fields, 3)));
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

CodeDetour code_isolate_call(LLVMValueRef call) {
    CodeDetour detour = {.before = LLVMGetInstructionParent(call)};
    detour.call = code_edits->split_block(call);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(detour.before));
    if (LLVMIsAInvokeInst(call))
        detour.after = code_split_edge(detour.call, LLVMGetNormalDest(call));
    else
        detour.after = code_edits->split_block(LLVMGetNextInstruction(call));
    return detour;
}

// The next successor that has not been seen, or null. `seen` holds one more than the number of those already tried.
static LLVMValueRef next_unseen_successor(CodeMap *seen, LLVMValueRef block) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(block));
    // An invoke's first successor is its normal one.
    unsigned count = LLVMIsAInvokeInst(terminator) ? 1 : LLVMGetNumSuccessors(terminator);
    for (unsigned index = code_map_get(seen, block) - 1; index < count; index++) {
        LLVMValueRef successor = LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, index));
        if (code_map_get(seen, successor)) continue;
        code_map_set(seen, block, index + 2);
        return successor;
    }
    return NULL;
}

IrValues code_normal_blocks(LLVMValueRef function) {
    IrValues path = {0}, finished = {0}, order = {0};
    CodeMap seen = {0};
    ir_values_add(&path, LLVMBasicBlockAsValue(LLVMGetEntryBasicBlock(function)));
    code_map_set(&seen, path.items[0], 1);
    while (path.count) {
        LLVMValueRef next = next_unseen_successor(&seen, path.items[path.count - 1]);
        if (next) {
            code_map_set(&seen, next, 1);
            ir_values_add(&path, next);
        } else {
            ir_values_add(&finished, path.items[--path.count]);
        }
    }
    while (finished.count) ir_values_add(&order, finished.items[--finished.count]);
    free((void *)path.items);
    free((void *)finished.items);
    free(seen.entries);
    return order;
}

static struct CodeMapEntry *entry_for(const CodeMap *map, LLVMValueRef key) {
    size_t index = (uintptr_t)key * 0x9E3779B97F4A7C15U >> 32;
    for (;; index++) {
        struct CodeMapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || entry->key == key) return entry;
    }
}

unsigned code_map_get(const CodeMap *map, LLVMValueRef key) { return map->count ? entry_for(map, key)->number : 0; }

static void grow(CodeMap *map) {
    CodeMap old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->entries = calloc(map->capacity, sizeof *map->entries);
    if (!map->entries) ir_fail("out of memory");
    for (unsigned index = 0; index < old.capacity; index++)
        if (old.entries[index].key) *entry_for(map, old.entries[index].key) = old.entries[index];
    free(old.entries);
}

void code_map_set(CodeMap *map, LLVMValueRef key, unsigned number) {
    if (map->count >= map->capacity / 2) grow(map);
    struct CodeMapEntry *entry = entry_for(map, key);
    if (!entry->key) map->count++;
    *entry = (struct CodeMapEntry){key, number};
}
