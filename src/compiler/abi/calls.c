// With -fno-plt, clang still calls the runtime's functions through the PLT, which costs each send a jump.
#include "abi/passes.h"
#include "ir.h"
#include <string.h>

void hf_bypass_plt(LLVMModuleRef module) {
    if (!ir_has_module_flag(module, "RtLibUseGOT")) return;
    IR_EACH_FUNCTION(function, module) {
        // The runtime recognises a claim soonest by the length of a call through the PLT.
        if (!LLVMIsDeclaration(function) || strstr(ir_name(function), "AutoreleasedReturnValue")) continue;
        if (ir_name_after(function, "objc_")) ir_add_attribute(function, "nonlazybind");
    }
}
