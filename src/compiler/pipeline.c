// The order of the passes. Those of abi/ decide what a program means, so they always run, and before any optimisation.
#include "entry/pipeline.h"
#include "abi/passes.h"
#include "check/stack_blocks.h"
#include "optimiser/optimiser.h"
#include "optimiser/whole_program.h"
#include <llvm-c/Core.h>
#include <stdbool.h>

// The ABIs of GCC and of GNUstep 1 use some of the same names for other things. The runtime refuses their code.
static bool has_old_abi(LLVMModuleRef module) { return LLVMGetNamedFunction(module, ".objc_load_function"); }

void hf_pipeline_start(LLVMModuleRef module, const HfEdits *edits) {
    if (hf_optimise_whole_program(module, edits)) return;
    if (has_old_abi(module)) return;
    hf_unique_selectors(module);

    // The first of these needs direct methods in the method lists, and the last needs them out.
    hf_follow_superclass(module);
    hf_unlist_direct_methods(module);
    hf_register_cmd(module);

    hf_convert_literals(module);
    hf_name_classes(module);
    hf_name_ivars(module);
}

void hf_pipeline_optimise(LLVMModuleRef module, const HfEdits *edits) {
    if (has_old_abi(module)) return;
    hf_keep_for_whole_program(module);
    hf_optimise(module, edits, false);
}

void hf_pipeline_end(LLVMModuleRef module, const HfEdits *edits) {
    hf_watch_stack_blocks(module, edits);
    hf_retain_before_stores(module);
    hf_keep_autorelease_last(module);
    hf_prepare_arc_for_linker(module);
    hf_bypass_plt(module);
}
