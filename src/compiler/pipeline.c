// The order of the passes. Those of abi/ decide what a program means, so they always run, and before any optimisation.
#include "entry/pipeline.h"
#include "abi/passes.h"
#include <llvm-c/Core.h>

void hf_pipeline_start(LLVMModuleRef module) {
    // The ABIs of GCC and of GNUstep 1 use some of the same names for other things. The runtime refuses their code.
    if (LLVMGetNamedFunction(module, ".objc_load_function")) return;
    hf_unique_selectors(module);

    // The first of these needs direct methods in the method lists, and the last needs them out.
    hf_follow_superclass(module);
    hf_unlist_direct_methods(module);
    hf_register_cmd(module);

    hf_convert_literals(module);
    hf_name_classes(module);
    hf_name_ivars(module);
}

void hf_pipeline_end(LLVMModuleRef module) { hf_prepare_arc_for_linker(module); }
