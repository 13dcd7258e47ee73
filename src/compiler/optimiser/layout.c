#include "optimiser/layout.h"
#include <string.h>

enum { WORD = 8, LOG2_WORD = 3 };

// Fields of the GNUstep ABI. A class records minus the size that it adds, and an ivar its offset in that part.
enum { CLASS_SIZE = 5, CLASS_IVARS = 6, LIST_IVARS = 2, IVAR_OFFSET = 2, IVAR_SIZE = 3, IVAR_FLAGS = 4 };
enum { ALIGNMENT_SHIFT = 3, ALIGNMENT_MASK = 63 };

static long long number_in(LLVMValueRef structure, unsigned field) {
    return LLVMConstIntGetSExtValue(LLVMGetOperand(structure, field));
}

// Returns where the last ivar ends, or 0 if the runtime would move them.
static long long place_ivars(const Classes *classes, LLVMValueRef entries, const Class *superclass) {
    long long end = superclass->data_end;
    for (int index = 0; index < LLVMGetNumOperands(entries); index++) {
        LLVMValueRef entry = ir_field(entries, (unsigned)index), variable = ir_field(entry, IVAR_OFFSET);
        if (!LLVMIsAGlobalVariable(variable) || !LLVMGetInitializer(variable)) return 0;
        // The variable may be wider than the number in it.
        long long offset = (int32_t)LLVMConstIntGetSExtValue(LLVMGetInitializer(variable));
        offset += superclass->instance_size;
        bool is_aligned = (number_in(entry, IVAR_FLAGS) >> ALIGNMENT_SHIFT & ALIGNMENT_MASK) > LOG2_WORD;
        if (is_aligned || offset < superclass->data_end || offset - end >= WORD) return 0;
        ((Ivar *)map_find(&classes->ivars_by_offset_variable, variable))->offset = (unsigned)offset;
        if (offset + number_in(entry, IVAR_SIZE) > end) end = offset + number_in(entry, IVAR_SIZE);
    }
    return end;
}

static void predict(const Classes *classes, Class *cls) {
    if (cls->instance_size || cls->is_meta) return;
    if (!cls->variable && strcmp(cls->name, "NSObject") == 0) cls->instance_size = cls->data_end = WORD;
    if (!cls->superclass || !ir_name_after(cls->variable, "._OBJC_CLASS_")) return;
    predict(classes, cls->superclass);
    if (!cls->superclass->instance_size) return;

    LLVMValueRef structure = LLVMGetInitializer(cls->variable), list = ir_field(structure, CLASS_IVARS);
    long long size = cls->superclass->instance_size - number_in(structure, CLASS_SIZE), end = cls->superclass->data_end;
    if (!LLVMIsNull(list)) end = place_ivars(classes, ir_field(LLVMGetInitializer(list), LIST_IVARS), cls->superclass);
    if (!end || size % WORD || size < cls->superclass->instance_size || size > INT32_MAX) return;
    cls->instance_size = (unsigned)size;
    cls->data_end = (unsigned)(end < size ? end : size);
}

void layout_predict(Classes *classes) {
    for (Class *cls = classes->classes; cls; cls = cls->next) predict(classes, cls);
}

void layout_use_offsets(const Classes *classes, const Class *cls, LLVMBasicBlockRef block) {
    if (!cls->instance_size) return;
    IR_EACH_INSTRUCTION(load, block) {
        LLVMValueRef variable = ivar_offset_variable(load);
        const Ivar *ivar = variable ? map_find(&classes->ivars_by_offset_variable, variable) : NULL;
        if (ivar && class_descends_from(cls, ivar->owner))
            LLVMReplaceAllUsesWith(load, LLVMConstInt(LLVMTypeOf(load), ivar->offset, false));
    }
}
