#include "optimiser/guards.h"
#include <stdlib.h>
#include <string.h>

struct Guard {
    const Class *cls;
    unsigned kind;
    LLVMValueRef table;
    const Method **methods;
    unsigned count;
    Guard *next;
};

LLVMTypeRef guards_table_type(LLVMModuleRef module) {
    return LLVMArrayType(ir_integer_type(module, 64), sizeof(HfClassTable) / sizeof(uint64_t));
}

static LLVMValueRef add_table(LLVMModuleRef module, unsigned kind) {
    LLVMTypeRef type = kind == HF_GUARD_ONE ? ir_integer_type(module, 64) : guards_table_type(module);
    LLVMValueRef table = LLVMAddGlobal(module, type, ".holdfast_guard");
    LLVMSetInitializer(table, LLVMConstNull(type));
    LLVMSetLinkage(table, LLVMInternalLinkage);
    return table;
}

// One selector cannot be assumed to have two methods.
static bool can_assume(const Guard *guard, const Method *method) {
    for (unsigned index = 0; index < guard->count; index++)
        if (guard->methods[index] != method && strcmp(guard->methods[index]->selector, method->selector) == 0)
            return false;
    return true;
}

LLVMValueRef guards_assume(Guards *guards, const Class *cls, bool excludes_subclasses, const Method *method) {
    unsigned kind = excludes_subclasses ? HF_GUARD_ONE : HF_GUARD_ALL;
    Guard *guard = guards->open;
    while (guard && (guard->cls != cls || guard->kind != kind || !can_assume(guard, method))) guard = guard->next;
    if (!guard) {
        guard = ir_allocate(1, sizeof *guard);
        *guard = (Guard){cls, kind, add_table(guards->module, kind), .next = guards->open};
        guards->open = guard;
    }
    for (unsigned index = 0; index < guard->count; index++)
        if (guard->methods[index] == method) return guard->table;
    const Method **methods = ir_allocate(guard->count + 1, sizeof *methods);
    for (unsigned index = 0; index < guard->count; index++) methods[index] = guard->methods[index];
    methods[guard->count++] = method;
    free((void *)guard->methods);
    guard->methods = methods;
    return guard->table;
}

static LLVMValueRef assumptions_of(LLVMModuleRef module, const Method *const *methods, unsigned count) {
    LLVMTypeRef pointers[] = {ir_pointer_type(module), ir_pointer_type(module)};
    LLVMTypeRef type = LLVMStructTypeInContext(LLVMGetModuleContext(module), pointers, 2, false);
    IR_VALUES assumptions = {0};
    for (unsigned index = 0; index < count; index++) {
        LLVMValueRef fields[] = {ir_as_pointer(module, methods[index]->selector_variable),
                                 ir_as_pointer(module, methods[index]->function)};
        ir_values_add(&assumptions, LLVMConstStructInContext(LLVMGetModuleContext(module), fields, 2, false));
    }
    return LLVMConstArray(type, assumptions.items, count);
}

// Returns the guard's table, or that of an earlier one that assumes the same, which then replaces it.
static LLVMValueRef describe(Guards *guards, const Guard *guard) {
    LLVMModuleRef module = guards->module;
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef half = ir_integer_type(module, 16);
    const Class *cls = guard->cls && guard->cls->variable ? guard->cls : NULL;
    LLVMValueRef fields[] = {NULL,
                             assumptions_of(module, guard->methods, guard->count),
                             cls ? ir_as_pointer(module, cls->variable) : LLVMConstNull(ir_pointer_type(module)),
                             LLVMConstInt(ir_integer_type(module, 32), cls ? cls->instance_size : 0, false),
                             LLVMConstInt(half, guard->count, false),
                             LLVMConstInt(half, guard->kind, false)};
    enum { TABLE = 0, ASSUMPTIONS = 1, FIELD_COUNT = sizeof fields / sizeof *fields };
    // LLVM keeps one copy of each constant, so a constant can be a key.
    LLVMValueRef key = LLVMConstStructInContext(context, fields + ASSUMPTIONS, FIELD_COUNT - ASSUMPTIONS, false);
    LLVMValueRef earlier = map_find(&guards->tables, key);
    if (earlier) {
        LLVMReplaceAllUsesWith(guard->table, earlier);
        LLVMDeleteGlobal(guard->table);
        return earlier;
    }
    map_put(&guards->tables, key, guard->table);
    fields[TABLE] = ir_as_pointer(module, guard->table);
    fields[ASSUMPTIONS] = code_add_constant(module, fields[ASSUMPTIONS]);
    ir_values_add(&guards->descriptions, LLVMConstStructInContext(context, fields, FIELD_COUNT, false));
    return guard->table;
}

LLVMValueRef guards_choose(Guards *guards, const Method *const *methods, unsigned count) {
    LLVMValueRef table = add_table(guards->module, HF_GUARD_ANY);
    return describe(guards, &(Guard){NULL, HF_GUARD_ANY, table, (const Method **)methods, count, NULL});
}

static int by_selector(const void *first, const void *second) {
    return strcmp((*(const Method *const *)first)->selector, (*(const Method *const *)second)->selector);
}

void guards_close(Guards *guards) {
    while (guards->open) {
        Guard *guard = guards->open;
        guards->open = guard->next;
        qsort((void *)guard->methods, guard->count, sizeof *guard->methods, by_selector);
        describe(guards, guard);
        free((void *)guard->methods);
        free(guard);
    }
}

void guards_free(Guards *guards) {
    map_clear(&guards->tables);
    free((void *)guards->descriptions.items);
}
