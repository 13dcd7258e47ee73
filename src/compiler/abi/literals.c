// Foundation's fast paths know one kind of string literal, the GNUstep ABI's. Apple's has the same size and the same
// characters, so this pass changes its class and its fields, and leaves it in its section.
#include "abi/passes.h"
#include "ir.h"

enum { APPLE_FLAGS = 1, APPLE_DATA, APPLE_LENGTH };
enum { APPLE_UTF16 = 0x10, GNUSTEP_ASCII = 0, GNUSTEP_UTF16 = 2 };

static void convert(LLVMModuleRef module, LLVMValueRef literal) {
    LLVMValueRef apple = LLVMGetInitializer(literal);
    bool is_utf16 = LLVMConstIntGetZExtValue(ir_field(apple, APPLE_FLAGS)) & APPLE_UTF16;
    unsigned long long length = LLVMConstIntGetZExtValue(ir_field(apple, APPLE_LENGTH));
    LLVMTypeRef word = ir_integer_type(module, 32);
    LLVMValueRef fields[] = {
        ir_declare_global(module, "._OBJC_CLASS_NSConstantString", LLVMExternalLinkage),
        LLVMConstInt(word, is_utf16 ? GNUSTEP_UTF16 : GNUSTEP_ASCII, false),
        LLVMConstInt(word, length, false),
        LLVMConstInt(word, is_utf16 ? 2 * length : length, false), // the size in bytes
        LLVMConstInt(word, 0, false),                              // the hash, which Foundation fills in
        ir_field(apple, APPLE_DATA),
    };
    LLVMValueRef gnustep = LLVMConstStructInContext(LLVMGetModuleContext(module), fields, 6, false);
    // With no alignment of its own, a large variable gets 16 bytes, which could leave gaps in the section.
    LLVMSetAlignment(ir_replace_global(literal, gnustep), 8);
}

void hf_convert_literals(LLVMModuleRef module) {
    LLVMValueRef apple_class = LLVMGetNamedGlobal(module, "__CFConstantStringClassReference");
    if (!apple_class || !LLVMIsDeclaration(apple_class)) return;
    IR_EACH_GLOBAL(global, module) {
        if (ir_name_after(global, "_unnamed_cfstring_") && ir_field(LLVMGetInitializer(global), 0) == apple_class)
            convert(module, global);
    }
}
