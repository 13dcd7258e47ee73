// The only part of the plug-in that depends on the version of LLVM, and the only C++: LLVM's C interface cannot add a
// pass to clang's pipeline, or copy code. build-plugin compiles it for one clang.
#include "pipeline.h"
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>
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

void copy_blocks(LLVMValueRef *blocks, unsigned count) {
    llvm::ValueToValueMapTy copy_of;
    llvm::SmallVector<llvm::BasicBlock *> copies;
    for (unsigned index = 0; index < count; index++) {
        auto *original = llvm::unwrap<llvm::BasicBlock>(blocks[index]);
        copies.push_back(llvm::CloneBasicBlock(original, copy_of, "", original->getParent()));
        copy_of[original] = copies.back();
        blocks[index] = llvm::wrap(static_cast<llvm::Value *>(copies.back()));
    }
    llvm::remapInstructionsInBlocks(copies, copy_of);
}

LLVMValueRef copy_function(LLVMValueRef function) {
    llvm::ValueToValueMapTy copy_of;
    return llvm::wrap(llvm::CloneFunction(llvm::unwrap<llvm::Function>(function), copy_of));
}

LLVMBool inline_call(LLVMValueRef call) {
    llvm::InlineFunctionInfo information;
    return llvm::InlineFunction(*llvm::unwrap<llvm::CallBase>(call), information).isSuccess();
}

LLVMBool is_forced_tail_call(LLVMValueRef call) { return llvm::unwrap<llvm::CallBase>(call)->isMustTailCall(); }

LLVMValueRef attach_claim(LLVMValueRef call, LLVMValueRef claim) {
    auto *old = llvm::unwrap<llvm::CallBase>(call);
    const llvm::OperandBundleDef bundle("clang.arc.attachedcall", std::vector<llvm::Value *>{llvm::unwrap(claim)});
#if LLVM_VERSION_MAJOR >= 19
    auto *replacement = llvm::CallBase::Create(old, {bundle}, old->getIterator());
#else
    auto *replacement = llvm::CallBase::Create(old, {bundle}, old);
#endif
    if (auto *plain = llvm::dyn_cast<llvm::CallInst>(replacement)) plain->setTailCallKind(llvm::CallInst::TCK_NoTail);
    old->replaceAllUsesWith(replacement);
    old->eraseFromParent();
    return llvm::wrap(replacement);
}

// clang's own analyses know nothing of the plug-in's edits, so these passes have theirs.
struct Analyses {
    llvm::PassBuilder builder;
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager components;
    llvm::ModuleAnalysisManager modules;

    Analyses() {
        builder.registerLoopAnalyses(loops);
        builder.registerFunctionAnalyses(functions);
        builder.registerCGSCCAnalyses(components);
        builder.registerModuleAnalyses(modules);
        builder.crossRegisterProxies(loops, functions, components, modules);
    }
};

void run_passes(LLVMValueRef function, const char *passes) {
    static thread_local Analyses analyses;
    llvm::FunctionPassManager manager;
    llvm::cantFail(analyses.builder.parsePassPipeline(manager, passes));
    manager.run(*llvm::unwrap<llvm::Function>(function), analyses.functions);
    analyses.loops.clear();
    analyses.functions.clear();
}

void drop_named_metadata(LLVMModuleRef module, const char *name) {
    if (auto *metadata = llvm::unwrap(module)->getNamedMetadata(name)) metadata->eraseFromParent();
}

const HfEdits edits = {split_block,         redirect_phis, copy_blocks, copy_function,      inline_call,
                       is_forced_tail_call, attach_claim,  run_passes,  drop_named_metadata};

void start(LLVMModuleRef module) { hf_pipeline_start(module, &edits); }
void optimise(LLVMModuleRef module) { hf_pipeline_optimise(module, &edits); }
void end(LLVMModuleRef module) { hf_pipeline_end(module, &edits); }

void add_passes(llvm::PassBuilder &builder) {
    builder.registerPipelineStartEPCallback([](auto &passes, auto...) { passes.addPass(Holdfast<start>()); });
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
