#include "optimiser/function.h"
#include "optimiser/fast_paths.h"
#include "optimiser/results.h"
#include "optimiser/retains.h"
#include "optimiser/versions.h"
#include <llvm-c/Analysis.h>

// These hold back LLVM's own optimiser of ARC, which has finished.
static void remove_artificial_uses(LLVMValueRef function) {
    IR_VALUES uses = code_calls_in(function, "llvm.objc.clang.arc.use");
    for (unsigned index = 0; index < uses.count; index++) LLVMInstructionEraseFromParent(uses.items[index]);
}

// A return ends the variables anyway, and once blocks are rearranged, these would keep a tail call from being one.
static void remove_last_lifetime_ends(LLVMValueRef function) {
    IR_VALUES ends = code_calls_in(function, "llvm.lifetime.end.");
    for (unsigned index = 0; index < ends.count; index++)
        if (code_only_return_follows(ends.items[index])) LLVMInstructionEraseFromParent(ends.items[index]);
}

// An offset is final before its class has an instance. Knowing that, LLVM sees that two loads are of the same ivar.
static void fix_ivar_offsets(LLVMValueRef function) {
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(instruction, block)
        if (ivar_offset_variable(instruction)) ir_mark_invariant(instruction);
    }
}

// clang's releases verify nothing, and would turn a mistake here into wrong code.
static void check(LLVMValueRef function) {
    if (LLVMVerifyFunction(function, LLVMPrintMessageAction))
        ir_fail(ir_format("it has damaged %s", ir_name(function)));
}

// Inline counting is large, so it needs a loop or room to spare. Most programs without weak references have no records.
static Inlining choose_inlining(const Module *module, Regions regions, unsigned size, unsigned room) {
    bool has_room = 2 * room >= size;
    if (!has_room) return regions & REGION_LOOPS ? INLINE_HEADERS : INLINE_NO_COUNTING;
    bool has_weak = LLVMGetNamedFunction(module->module, "llvm.objc.loadWeakRetained");
    return has_weak ? INLINE_RECORDS_TOO : INLINE_HEADERS;
}

void function_optimise(Module *module, LLVMValueRef function, Regions regions, unsigned room) {
    const Variant *variant = map_find(&module->bodies.variant_by_callable, function);
    bool takes_retains = variant && variant->takes_retains;
    if (!regions && !takes_retains) return;
    if (!variant) bodies_preserve(&module->bodies, function);
    unsigned size = code_size(function);
    if (!expand_calls(module, function, regions, room) && !takes_retains) return;
    remove_artificial_uses(function);
    results_return_autoreleases(function);
    remove_last_lifetime_ends(function);
    fix_ivar_offsets(function);
    code_edits->run_passes(function, "unreachableblockelim");
    check(function);
    retains_defer(function, takes_retains);
    Inlining inlining = choose_inlining(module, regions, size, room);
    versions_split(function, inlining != INLINE_NO_COUNTING);

    // Each round finds out what more of the slots hold, and so removes calls that hide loads and checks from the next.
    code_edits->run_passes(function, "simplifycfg,mem2reg,sccp,simplifycfg,instsimplify,simplifycfg");
    fast_paths_prune(function);
    code_edits->run_passes(function, "early-cse<memssa>,jump-threading,correlated-propagation,simplifycfg");
    fast_paths_prune(function);
    code_edits->run_passes(function, "gvn,jump-threading,correlated-propagation,simplifycfg");
    fast_paths_prune(function);
    code_edits->run_passes(function, "gvn,simplifycfg,adce");
    fast_paths_prune(function);

    fast_paths_inline(function, inlining);
    code_edits->run_passes(function, "simplifycfg,jump-threading,correlated-propagation,simplifycfg,tailcallelim");
    check(function);
}
