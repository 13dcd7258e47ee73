#include "optimiser/methods.h"
#include "optimiser/accessors.h"
#include <stdlib.h>

// Where an ABI's method list has its entries, and an entry its fields.
typedef struct {
    unsigned entries, function, selector;
} ListFormat;

static const ListFormat gnustep_format = {.entries = 3, .function = 0, .selector = 1};
static const ListFormat apple_format = {.entries = 2, .function = 2, .selector = 0};

LLVMValueRef methods_name_variable(LLVMValueRef selector) {
    if (ir_name_after(selector, ".objc_selector_")) selector = ir_field(LLVMGetInitializer(selector), 0);
    LLVMValueRef text = LLVMIsAGlobalVariable(selector) ? LLVMGetInitializer(selector) : NULL;
    return text && LLVMIsAConstantDataArray(text) ? selector : NULL;
}

static void add_method(Methods *methods, LLVMValueRef function, LLVMValueRef name) {
    Accessor accessor = code_is_left_alone(function) ? (Accessor){0} : accessor_match(function);
    if (accessor.kind) {
        ir_values_add(&methods->accessors, accessor.description);
        code_map_set(&methods->kinds, name, accessor.kind);
    } else if (!code_map_get(&methods->kinds, name)) {
        code_map_set(&methods->kinds, name, METHOD_IS_NO_ACCESSOR);
    }
}

static void add_list(Methods *methods, LLVMValueRef variable, const ListFormat *format) {
    LLVMValueRef list = LLVMGetInitializer(variable);
    if (!list || LLVMGetNumOperands(list) != (int)format->entries + 1) return;
    LLVMValueRef entries = ir_field(list, format->entries);
    for (int index = 0; index < LLVMGetNumOperands(entries); index++) {
        LLVMValueRef entry = ir_field(entries, (unsigned)index);
        if (LLVMGetNumOperands(entry) != 3) continue;
        LLVMValueRef function = LLVMIsAFunction(ir_field(entry, format->function));
        LLVMValueRef name = methods_name_variable(ir_field(entry, format->selector));
        if (function && name && LLVMGetLinkage(function) == LLVMInternalLinkage) add_method(methods, function, name);
    }
}

Methods methods_find(LLVMModuleRef module) {
    Methods methods = {0};
    IR_EACH_GLOBAL(global, module) {
        if (ir_name_after(global, ".objc_method_list")) add_list(&methods, global, &gnustep_format);
        if (ir_name_after(global, "_OBJC_$_INSTANCE_METHODS_") ||
            ir_name_after(global, "_OBJC_$_CATEGORY_INSTANCE_METHODS_"))
            add_list(&methods, global, &apple_format);
    }
    return methods;
}

void methods_free(Methods *methods) {
    free((void *)methods->accessors.items);
    free(methods->kinds.entries);
}
