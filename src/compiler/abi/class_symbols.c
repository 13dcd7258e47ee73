// The runtime gives classes of both ABIs one shape, so only the names of symbols keep code of one ABI from subclassing
// or naming a class of the other. The file that defines a class gets both sets of names.
#include "abi/passes.h"
#include "ir.h"
#include <string.h>

#define GNUSTEP_CLASS "._OBJC_CLASS_"
#define GNUSTEP_REFERENCE "._OBJC_REF_CLASS_"
#define APPLE_CLASS "OBJC_CLASS_$_"

static void add_apple_names(LLVMValueRef cls, const char *name) {
    // With -fno-constant-cfstrings, Apple's ABI would make instances of it in another layout. That must not link.
    if (strcmp(name, "NSConstantString") == 0) return;
    IR_TEXT class_symbol = ir_format(APPLE_CLASS "%s", name);
    ir_add_alias(cls, class_symbol, cls);
    IR_TEXT metaclass_symbol = ir_format("OBJC_METACLASS_$_%s", name);
    ir_add_alias(ir_field(LLVMGetInitializer(cls), 0), metaclass_symbol, cls);
}

static void add_gnustep_names(LLVMModuleRef module, LLVMValueRef cls, const char *name) {
    IR_TEXT class_symbol = ir_format(GNUSTEP_CLASS "%s", name);
    ir_add_alias(cls, class_symbol, cls);

    IR_TEXT reference_symbol = ir_format(GNUSTEP_REFERENCE "%s", name);
    if (ir_find_global(module, reference_symbol)) return;
    LLVMValueRef reference = LLVMAddGlobal(module, LLVMTypeOf(cls), reference_symbol);
    LLVMSetInitializer(reference, cls);
    LLVMSetLinkage(reference, LLVMGetLinkage(cls));
    LLVMSetVisibility(reference, LLVMGetVisibility(cls));
}

// Apple's ABI expects a class with the objc_exception attribute to bring the type that @catch names. One of the GNUstep
// ABI does not, so the catching file gets a copy, as it does for a class without the attribute.
static void define_exception_type(LLVMModuleRef module, LLVMValueRef type, const char *name) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef text = LLVMConstStringInContext(context, name, (unsigned)strlen(name), false);
    LLVMValueRef class_name = LLVMAddGlobal(module, LLVMTypeOf(text), "");
    LLVMSetInitializer(class_name, text);
    LLVMSetLinkage(class_name, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(class_name, true);

    // A C++ object points two words into its table of virtual functions.
    LLVMValueRef table = ir_as_pointer(module, ir_declare_global(module, "objc_ehtype_vtable", LLVMExternalLinkage));
    LLVMValueRef offset = LLVMConstInt(ir_integer_type(module, 64), 2 * sizeof(void *), false);
    IR_TEXT class_symbol = ir_format(APPLE_CLASS "%s", name);
    LLVMValueRef fields[] = {LLVMConstGEP2(ir_integer_type(module, 8), table, &offset, 1), class_name,
                             ir_declare_global(module, class_symbol, LLVMExternalLinkage)};
    type = ir_replace_global(type, LLVMConstStructInContext(context, fields, 3, false));
    LLVMSetLinkage(type, LLVMWeakAnyLinkage);
}

void hf_name_classes(LLVMModuleRef module) {
    IR_EACH_GLOBAL(global, module) {
        const char *name;
        if (LLVMIsDeclaration(global)) {
            if ((name = ir_name_after(global, "OBJC_EHTYPE_$_"))) define_exception_type(module, global, name);
        } else if ((name = ir_name_after(global, GNUSTEP_CLASS))) {
            add_apple_names(global, name);
        } else if ((name = ir_name_after(global, APPLE_CLASS))) {
            add_gnustep_names(module, global, name);
        } else if (ir_name_after(global, "._OBJC_WEAK_REF_CLASS_")) {
            // clang makes this a strong definition in each file that uses the class, so two such files do not link.
            ir_define_once_per_image(global);
        }
    }
}
