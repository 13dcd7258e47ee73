// In the GNUstep ABI a selector is the address of a record, and each image has a record for each name and signature.
// This pass makes code load its selectors from slots instead, as Apple's ABI does. An image has one slot for each name,
// and a constructor that has the runtime put the registered selectors in them.
//
// Until then a slot points at a record, so a message that another image's constructor sets off early still arrives.
// The metadata goes on naming records, because it needs their types.
#include "abi/passes.h"
#include "ir.h"
#include <stdlib.h>
#include <string.h>

#define SLOT_SECTION "holdfast_selectors"
#define CONSTRUCTOR ".holdfast_load_selectors"

// Programs may use priorities from 101 on.
enum { CONSTRUCTOR_PRIORITY = 100 };
enum { RECORD_NAME, RECORD_TYPES };

typedef struct {
    LLVMModuleRef module;
    IrValues typed_records; // those that code used, as pointers to bytes; some more than once
} Pass;

static bool is_record(LLVMValueRef value) { return ir_name_after(value, ".objc_selector_"); }

static bool mentions_record(LLVMValueRef value) {
    if (!LLVMIsAConstantExpr(value)) return is_record(value);
    for (int index = 0; index < LLVMGetNumOperands(value); index++)
        if (mentions_record(LLVMGetOperand(value, (unsigned)index))) return true;
    return false;
}

static LLVMValueRef slot_for(Pass *pass, LLVMValueRef record) {
    LLVMValueRef fields = LLVMGetInitializer(record);
    LLVMValueRef address = ir_as_pointer(pass->module, record);
    if (!LLVMIsNull(ir_field(fields, RECORD_TYPES))) ir_values_add(&pass->typed_records, address);

    IR_TEXT name = ir_format(".holdfast_selector_%s", ir_string(ir_field(fields, RECORD_NAME)));
    LLVMValueRef slot = LLVMGetNamedGlobal(pass->module, name);
    if (slot) return slot;
    slot = LLVMAddGlobal(pass->module, LLVMTypeOf(address), name);
    LLVMSetInitializer(slot, address);
    LLVMSetExternallyInitialized(slot, true);
    LLVMSetSection(slot, SLOT_SECTION);
    ir_define_once_per_image(slot);
    return slot;
}

static LLVMValueRef build_load(Pass *pass, LLVMBuilderRef builder, LLVMValueRef record) {
    LLVMValueRef load = LLVMBuildLoad2(builder, ir_pointer_type(pass->module), slot_for(pass, record), "");
    // This lets the optimiser load it again after a call, rather than keep it in a register.
    ir_mark_invariant(load);
    return LLVMBuildBitCast(builder, load, LLVMTypeOf(record), "");
}

// clang folds arithmetic on a record's address into a constant expression, which now has to be computed.
static LLVMValueRef build_value(Pass *pass, LLVMBuilderRef builder, LLVMValueRef constant) {
    if (is_record(constant)) return build_load(pass, builder, constant);
    if (!mentions_record(constant)) return constant;

    unsigned count = (unsigned)LLVMGetNumOperands(constant);
    IrValues built = {0};
    ir_values_add(&built, build_value(pass, builder, LLVMGetOperand(constant, 0)));
    for (unsigned index = 1; index < count; index++)
        ir_values_add(&built, build_value(pass, builder, LLVMGetOperand(constant, index)));

    LLVMValueRef *operands = built.items, result;
    LLVMOpcode opcode = LLVMGetConstOpcode(constant);
    if (opcode == LLVMGetElementPtr)
        result =
            LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(constant), operands[0], operands + 1, count - 1, "");
    else if (opcode == LLVMICmp)
        result = LLVMBuildICmp(builder, LLVMGetICmpPredicate(constant), operands[0], operands[1], "");
    else if (opcode == LLVMSelect)
        result = LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
    else if (count == 1)
        result = LLVMBuildCast(builder, opcode, operands[0], LLVMTypeOf(constant), "");
    else
        result = LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
    free((void *)operands);
    return result;
}

// A phi takes its value at the end of the block that control came from, and one block must always give the same value.
static LLVMValueRef build_incoming(Pass *pass, LLVMValueRef phi, unsigned index) {
    LLVMBasicBlockRef block = LLVMGetIncomingBlock(phi, index);
    for (unsigned earlier = 0; earlier < index; earlier++)
        if (LLVMGetIncomingBlock(phi, earlier) == block) return LLVMGetIncomingValue(phi, earlier);
    IR_BUILDER builder = ir_builder_before(LLVMGetBasicBlockTerminator(block));
    return build_value(pass, builder, LLVMGetIncomingValue(phi, index));
}

static void rewrite_operands(Pass *pass, LLVMValueRef instruction) {
    for (unsigned index = 0; index < (unsigned)LLVMGetNumOperands(instruction); index++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, index);
        if (!mentions_record(operand)) continue;
        if (LLVMIsAPHINode(instruction)) {
            LLVMSetOperand(instruction, index, build_incoming(pass, instruction, index));
            continue;
        }
        IR_BUILDER builder = ir_builder_before(instruction);
        LLVMSetOperand(instruction, index, build_value(pass, builder, operand));
    }
}

// Weak, because the linker defines these only if the image has a slot.
static LLVMValueRef section_bound(LLVMModuleRef module, const char *name) {
    LLVMValueRef bound = ir_declare_global(module, name, LLVMExternalWeakLinkage);
    LLVMSetVisibility(bound, LLVMHiddenVisibility);
    return bound;
}

// An image with no slot has this too, since it also tells the runtime that the image's code compares selectors.
static void add_constructor(LLVMModuleRef module) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef nothing = LLVMVoidTypeInContext(context), pointer = ir_pointer_type(module);
    LLVMValueRef constructor = LLVMAddFunction(module, CONSTRUCTOR, LLVMFunctionType(nothing, NULL, 0, false));
    ir_define_once_per_image(constructor);

    LLVMValueRef arguments[] = {section_bound(module, "__start_" SLOT_SECTION),
                                section_bound(module, "__stop_" SLOT_SECTION), ir_as_pointer(module, constructor)};
    LLVMTypeRef type = LLVMFunctionType(nothing, (LLVMTypeRef[]){pointer, pointer, pointer}, 3, false);
    IR_BUILDER builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, constructor, ""));
    LLVMBuildCall2(builder, type, LLVMAddFunction(module, "__holdfast_load_selectors", type), arguments, 3, "");
    LLVMBuildRetVoid(builder);

    // The last field makes the linker drop the entry together with this file's copy of the function.
    LLVMValueRef fields[] = {LLVMConstInt(ir_integer_type(module, 32), CONSTRUCTOR_PRIORITY, false), constructor,
                             ir_as_pointer(module, constructor)};
    LLVMValueRef entry = LLVMConstStructInContext(context, fields, 3, false);
    ir_append_to_list(module, "llvm.global_ctors", &entry, 1);
}

static int compare_values(const void *first, const void *second) {
    return strcmp(ir_name(ir_strip_casts(*(const LLVMValueRef *)first)),
                  ir_name(ir_strip_casts(*(const LLVMValueRef *)second)));
}

// Forwarding looks for a signature among the records when the receiver gives none, so they must outlive their uses.
static void keep_records(LLVMModuleRef module, IrValues *records) {
    if (!records->count) return;
    qsort((void *)records->items, records->count, sizeof *records->items, compare_values);
    unsigned distinct = 1;
    for (unsigned index = 1; index < records->count; index++)
        if (records->items[index] != records->items[distinct - 1]) records->items[distinct++] = records->items[index];
    ir_append_to_list(module, "llvm.used", records->items, distinct);
}

void hf_unique_selectors(LLVMModuleRef module) {
    if (!LLVMGetNamedFunction(module, ".objcv2_load_function") || LLVMGetNamedFunction(module, CONSTRUCTOR)) return;
    Pass pass = {.module = module};
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_BLOCK(block, function) { IR_EACH_INSTRUCTION(instruction, block) rewrite_operands(&pass, instruction); }
    }
    keep_records(module, &pass.typed_records);
    free((void *)pass.typed_records.items);
    add_constructor(module);
}
