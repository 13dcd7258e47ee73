// Code reads an ivar's offset from a variable, which the file that defines the class gets under each of its names:
//
//   OBJC_IVAR_$_CLASS.IVAR                Apple's ABI; 64 bits on x86-64
//   __objc_ivar_offset_CLASS.IVAR.TYPE    the GNUstep ABI; 32 bits, and each @ of the type is written as \1
//
// BOOL's type is "c" in our headers and "C" in libobjc2's, so such an ivar has one name more.
#include "abi/passes.h"
#include "ir.h"
#include <stdlib.h>
#include <string.h>

#define GNUSTEP_OFFSET "__objc_ivar_offset_"
#define APPLE_OFFSET "OBJC_IVAR_$_"

enum { APPLE_LIST_ENTRIES = 2, APPLE_IVAR_OFFSET = 0, APPLE_IVAR_TYPE = 2 };

// `ivar` is CLASS.IVAR.
static void add_gnustep_name(LLVMValueRef offset, const char *ivar, const char *type) {
    IR_TEXT symbol = ir_format(GNUSTEP_OFFSET "%s.%s", ivar, type);
    ir_add_alias(offset, symbol, offset);
    if (strcmp(type, "c") == 0) add_gnustep_name(offset, ivar, "C");
}

// The list's encoding also has the names of classes and fields, in quotes.
static char *type_for_symbol(const char *encoding) {
    char *type = ir_format("%s", encoding), *end = type;
    bool is_quoted = false;
    for (; *encoding; encoding++) {
        if (*encoding == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            *end++ = (char)(*encoding == '@' ? '\1' : *encoding);
    }
    *end = '\0';
    return type;
}

static void name_apple_ivar(LLVMValueRef entry) {
    LLVMValueRef offset = ir_field(entry, APPLE_IVAR_OFFSET);
    const char *ivar = ir_name_after(offset, APPLE_OFFSET);
    IR_TEXT type = type_for_symbol(ir_string(ir_field(entry, APPLE_IVAR_TYPE)));
    if (type[0] != 'b') {
        add_gnustep_name(offset, ivar, type);
        return;
    }
    // Apple's ABI records only the width of a bit-field, and the GNUstep ABI names it by its declared type.
    for (const char *integer = "BcsSiIqQ"; *integer; integer++) add_gnustep_name(offset, ivar, (char[]){*integer, 0});
}

static void name_apple_ivars(LLVMValueRef list) {
    LLVMValueRef entries = ir_field(LLVMGetInitializer(list), APPLE_LIST_ENTRIES);
    for (int index = 0; index < LLVMGetNumOperands(entries); index++)
        name_apple_ivar(ir_field(entries, (unsigned)index));
}

// `name` is CLASS.IVAR.TYPE, and only the type can hold further dots.
static const char *type_in(const char *name) { return strchr(strchr(name, '.') + 1, '.') + 1; }

static void name_gnustep_ivar(LLVMModuleRef module, LLVMValueRef offset) {
    const char *name = ir_name_after(offset, GNUSTEP_OFFSET);
    IR_TEXT type = ir_format("%s", type_in(name));
    IR_TEXT ivar = ir_format("%.*s", (int)(type_in(name) - 1 - name), name);
    IR_TEXT apple_symbol = ir_format(APPLE_OFFSET "%s", ivar);

    // The runtime changes only the lower half, which on these processors comes first.
    unsigned long long initial = LLVMConstIntGetZExtValue(LLVMGetInitializer(offset));
    offset = ir_replace_global(offset, LLVMConstInt(ir_integer_type(module, 64), initial, false));
    ir_add_alias(offset, apple_symbol, offset);
    add_gnustep_name(offset, ivar, type);
}

// Another image's ivar of type "c" may be a BOOL that was compiled with libobjc2's headers. Both names become weak, and
// code takes the one that exists.
static void accept_unsigned_bool(LLVMModuleRef module, LLVMValueRef offset) {
    const char *name = ir_name(offset);
    IR_TEXT other_name = ir_format("%.*sC", (int)strlen(name) - 1, name);
    if (ir_find_global(module, other_name)) return;
    IrValues loads = {0};
    IR_EACH_USE(use, offset) {
        if (LLVMIsALoadInst(LLVMGetUser(use))) ir_values_add(&loads, LLVMGetUser(use));
    }
    LLVMValueRef other = LLVMAddGlobal(module, LLVMGlobalGetValueType(offset), other_name);
    LLVMSetLinkage(other, LLVMExternalWeakLinkage);
    LLVMSetLinkage(offset, LLVMExternalWeakLinkage);
    for (unsigned index = 0; index < loads.count; index++) {
        IR_BUILDER builder = ir_builder_before(loads.items[index]);
        LLVMSetOperand(loads.items[index], 0, ir_build_if_defined(builder, offset, offset, other));
    }
    free((void *)loads.items);
}

void hf_name_ivars(LLVMModuleRef module) {
    IR_EACH_GLOBAL(global, module) {
        if (ir_name_after(global, "_OBJC_$_INSTANCE_VARIABLES_")) name_apple_ivars(global);
        const char *name = ir_name_after(global, GNUSTEP_OFFSET);
        if (!name) continue;
        if (LLVMIsDeclaration(global)) {
            if (strcmp(type_in(name), "c") == 0) accept_unsigned_bool(module, global);
        } else if (LLVMGetIntTypeWidth(LLVMGlobalGetValueType(global)) == 32) {
            name_gnustep_ivar(module, global);
        }
    }
}
