#include "ir.h"
#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ir_fail(const char *reason) {
    fprintf(stderr, "holdfast: the plug-in failed: %s\n", reason);
    abort();
}

void ir_free_text(char *const *text) { free(*text); }
void ir_free_values(const IrValues *values) { free((void *)values->items); }
void ir_free_builder(const LLVMBuilderRef *builder) { LLVMDisposeBuilder(*builder); }

void *ir_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) ir_fail("out of memory");
    return memory;
}

char *ir_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) ir_fail("out of memory");
    va_end(arguments);
    return text;
}

void ir_values_add(IrValues *values, LLVMValueRef value) {
    if (values->count == values->capacity) {
        values->capacity = 2 * values->capacity + 16;
        LLVMValueRef *items = reallocarray(values->items, values->capacity, sizeof *items);
        if (!items) ir_fail("out of memory");
        values->items = items;
    }
    values->items[values->count++] = value;
}

const char *ir_name(LLVMValueRef value) {
    size_t length;
    return LLVMGetValueName2(value, &length);
}

const char *ir_name_after(LLVMValueRef value, const char *prefix) {
    if (!LLVMIsAGlobalValue(value)) return NULL;
    const char *name = ir_name(value);
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 ? name + length : NULL;
}

LLVMTypeRef ir_integer_type(LLVMModuleRef module, unsigned bits) {
    return LLVMIntTypeInContext(LLVMGetModuleContext(module), bits);
}

LLVMTypeRef ir_pointer_type(LLVMModuleRef module) { return LLVMPointerType(ir_integer_type(module, 8), 0); }

LLVMValueRef ir_as_pointer(LLVMModuleRef module, LLVMValueRef constant) {
    return LLVMConstBitCast(constant, ir_pointer_type(module));
}

static bool keeps_address(LLVMValueRef value) {
    if (LLVMIsABitCastInst(value)) return true;
    if (!LLVMIsAConstantExpr(value)) return false;
    if (LLVMGetConstOpcode(value) != LLVMGetElementPtr) return LLVMGetConstOpcode(value) == LLVMBitCast;
    for (int index = 1; index < LLVMGetNumOperands(value); index++)
        if (!LLVMIsNull(LLVMGetOperand(value, (unsigned)index))) return false;
    return true;
}

LLVMValueRef ir_strip_casts(LLVMValueRef value) {
    while (keeps_address(value)) value = LLVMGetOperand(value, 0);
    return value;
}

LLVMValueRef ir_field(LLVMValueRef aggregate, unsigned index) {
    return ir_strip_casts(LLVMGetOperand(aggregate, index));
}

const char *ir_string(LLVMValueRef global) {
    LLVMValueRef characters = LLVMGetInitializer(global);
    size_t size;
    // An empty string is all zeros, which is another kind of constant.
    return LLVMIsAConstantDataArray(characters) ? LLVMGetAsString(characters, &size) : "";
}

LLVMValueRef ir_global_mentioning(LLVMValueRef value, const char *prefix) {
    IR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (ir_name_after(user, prefix)) return user;
        if (!LLVMIsAConstant(user) || LLVMIsAGlobalValue(user)) continue;
        LLVMValueRef global = ir_global_mentioning(user, prefix);
        if (global) return global;
    }
    return NULL;
}

LLVMValueRef ir_find_global(LLVMModuleRef module, const char *name) {
    LLVMValueRef variable = LLVMGetNamedGlobal(module, name);
    return variable ? variable : LLVMGetNamedGlobalAlias(module, name, strlen(name));
}

LLVMValueRef ir_declare_global(LLVMModuleRef module, const char *name, LLVMLinkage linkage) {
    LLVMValueRef global = ir_find_global(module, name);
    if (global) return global;
    global = LLVMAddGlobal(module, ir_integer_type(module, 8), name);
    LLVMSetLinkage(global, linkage);
    return global;
}

bool ir_has_module_flag(LLVMModuleRef module, const char *name) {
    return LLVMGetModuleFlag(module, name, strlen(name));
}

// clang sets this flag for nothing else.
bool ir_is_for_linker(LLVMModuleRef module) { return ir_has_module_flag(module, "EnableSplitLTOUnit"); }

unsigned ir_attribute_kind(const char *name) { return LLVMGetEnumAttributeKindForName(name, strlen(name)); }

void ir_add_attribute(LLVMValueRef function, const char *name) {
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
    LLVMAttributeRef attribute = LLVMCreateEnumAttribute(context, ir_attribute_kind(name), 0);
    LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, attribute);
}

void ir_mark_invariant(LLVMValueRef load) {
    static const char invariant[] = "invariant.load";
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(load));
    LLVMValueRef empty = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0));
    LLVMSetMetadata(load, LLVMGetMDKindIDInContext(context, invariant, sizeof invariant - 1), empty);
}

void ir_define_once_per_image(LLVMValueRef global) {
    LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    LLVMSetComdat(global, LLVMGetOrInsertComdat(LLVMGetGlobalParent(global), ir_name(global)));
}

void ir_add_alias(LLVMValueRef global, const char *name, LLVMValueRef like) {
    LLVMModuleRef module = LLVMGetGlobalParent(global);
    if (ir_find_global(module, name)) return;
    LLVMValueRef alias = LLVMAddAlias2(module, LLVMGlobalGetValueType(global), 0, global, name);
    LLVMSetLinkage(alias, LLVMGetLinkage(like));
    LLVMSetVisibility(alias, LLVMGetVisibility(like));
}

LLVMValueRef ir_replace_global(LLVMValueRef global, LLVMValueRef initial_value) {
    IR_TEXT name = ir_format("%s", ir_name(global));
    LLVMValueRef replacement = LLVMAddGlobal(LLVMGetGlobalParent(global), LLVMTypeOf(initial_value), "");
    LLVMSetInitializer(replacement, initial_value);
    LLVMSetLinkage(replacement, LLVMGetLinkage(global));
    LLVMSetVisibility(replacement, LLVMGetVisibility(global));
    const char *section = LLVMGetSection(global);
    if (section) LLVMSetSection(replacement, section);
    LLVMReplaceAllUsesWith(global, LLVMConstBitCast(replacement, LLVMTypeOf(global)));
    LLVMDeleteGlobal(global);
    LLVMSetValueName2(replacement, name, strlen(name));
    return replacement;
}

void ir_append_to_list(LLVMModuleRef module, const char *name, const LLVMValueRef *elements, unsigned count) {
    if (!count) return;
    IrValues all = {0};
    LLVMValueRef list = LLVMGetNamedGlobal(module, name);
    LLVMValueRef old = list ? LLVMGetInitializer(list) : NULL;
    for (int index = 0; old && index < LLVMGetNumOperands(old); index++)
        ir_values_add(&all, LLVMGetOperand(old, (unsigned)index));
    for (unsigned index = 0; index < count; index++) ir_values_add(&all, elements[index]);
    LLVMValueRef array = LLVMConstArray(LLVMTypeOf(elements[0]), all.items, all.count);
    free((void *)all.items);

    if (list) {
        ir_replace_global(list, array);
        return;
    }
    list = LLVMAddGlobal(module, LLVMTypeOf(array), name);
    LLVMSetInitializer(list, array);
    LLVMSetLinkage(list, LLVMAppendingLinkage);
}

LLVMBuilderRef ir_builder_before(LLVMValueRef instruction) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(instruction)));
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    return builder;
}

void ir_build_empty_assembly(LLVMBuilderRef builder, LLVMValueRef operand) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder))));
    LLVMTypeRef parameter = operand ? LLVMTypeOf(operand) : NULL;
    unsigned count = operand ? 1 : 0;
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), &parameter, count, false);
    char nothing[] = "", in_register[] = "r";
    LLVMValueRef assembly =
        LLVMGetInlineAsm(type, nothing, 0, in_register, count, true, false, LLVMInlineAsmDialectATT, false);
    LLVMBuildCall2(builder, type, assembly, &operand, count, "");
}

LLVMValueRef ir_build_if_defined(LLVMBuilderRef builder, LLVMValueRef symbol, LLVMValueRef address,
                                 LLVMValueRef fallback) {
    LLVMValueRef is_defined = LLVMBuildIsNotNull(builder, symbol, "");
    address = LLVMBuildBitCast(builder, address, LLVMTypeOf(fallback), "");
    return LLVMBuildSelect(builder, is_defined, address, fallback, "");
}
