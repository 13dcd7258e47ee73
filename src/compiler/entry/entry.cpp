// The only part of the plug-in that depends on the version of LLVM, and the only C++: LLVM's C interface cannot add a
// pass to clang's pipeline. build-plugin compiles it for one clang.
#include "pipeline.h"
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace {

template <void (*transform)(LLVMModuleRef)>
struct Holdfast : llvm::PassInfoMixin<Holdfast<transform>> {
    llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
        transform(llvm::wrap(&module));
        return llvm::PreservedAnalyses::none();
    }
    static bool isRequired() { return true; }
};

LLVMBasicBlockRef split_block(LLVMValueRef value) {
    auto *instruction = llvm::unwrap<llvm::Instruction>(value);
    return llvm::wrap(instruction->getParent()->splitBasicBlock(instruction->getIterator()));
}

void redirect_phis(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    llvm::unwrap(block)->replacePhiUsesWith(llvm::unwrap(from), llvm::unwrap(to));
}

const HfBlockEdits edits = {split_block, redirect_phis};

void optimise(LLVMModuleRef module) { hf_pipeline_optimise(module, &edits); }
void end(LLVMModuleRef module) { hf_pipeline_end(module, &edits); }

void add_passes(llvm::PassBuilder &builder) {
    builder.registerPipelineStartEPCallback(
        [](auto &passes, auto...) { passes.addPass(Holdfast<hf_pipeline_start>()); });
    builder.registerOptimizerLastEPCallback([](auto &passes, llvm::OptimizationLevel level, auto...) {
        if (level == llvm::OptimizationLevel::O2 || level == llvm::OptimizationLevel::O3)
            passes.addPass(Holdfast<optimise>());
        passes.addPass(Holdfast<end>());
    });
}

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "Holdfast", "1", add_passes};
}
