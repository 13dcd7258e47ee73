// For the GNUstep ABI, clang lists a direct method like any other, although its function takes no selector. A message
// or key-value coding would find it, and pass the selector as its first argument. Apple's ABI leaves it out.
#include "abi/passes.h"
#include "ir.h"
#include <stdlib.h>

enum { LIST_NEXT, LIST_COUNT, LIST_ENTRY_SIZE, LIST_ENTRIES, LIST_FIELDS };
enum { METHOD_FUNCTION };

// Other files call a direct method by its symbol. Every other method is private to its file.
static bool is_direct(LLVMValueRef entry) {
    return LLVMGetLinkage(ir_field(entry, METHOD_FUNCTION)) == LLVMExternalLinkage;
}

static void unlist(LLVMModuleRef module, LLVMValueRef list) {
    LLVMValueRef fields[LIST_FIELDS];
    for (unsigned index = 0; index < LIST_FIELDS; index++)
        fields[index] = LLVMGetOperand(LLVMGetInitializer(list), index);
    LLVMValueRef entries = fields[LIST_ENTRIES];
    unsigned count = (unsigned)LLVMGetNumOperands(entries);
    IrValues kept = {0};
    for (unsigned index = 0; index < count; index++)
        if (!is_direct(ir_field(entries, index))) ir_values_add(&kept, ir_field(entries, index));

    if (kept.count < count) {
        fields[LIST_COUNT] = LLVMConstInt(LLVMTypeOf(fields[LIST_COUNT]), kept.count, false);
        fields[LIST_ENTRIES] = LLVMConstArray(LLVMGetElementType(LLVMTypeOf(entries)), kept.items, kept.count);
        ir_replace_global(list, LLVMConstStructInContext(LLVMGetModuleContext(module), fields, LIST_FIELDS, false));
    }
    free((void *)kept.items);
}

void hf_unlist_direct_methods(LLVMModuleRef module) {
    IR_EACH_GLOBAL(global, module) {
        if (ir_name_after(global, ".objc_method_list")) unlist(module, global);
    }
}
