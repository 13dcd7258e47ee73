#include "optimiser/fast_paths.h"
#include "loader.h"
#include "optimiser/bitcode.h"
#include <llvm-c/Linker.h>
#include <string.h>
#include <unistd.h>

// The classes' methods, and whether there are other threads, count as memory that the program cannot reach. So a store
// to an ivar keeps a check's answer, and a call of unknown code discards it.
typedef enum { READS_CLASSES, READS_ANYTHING, CHANGES_ARGUMENTS, CHANGES_ANYTHING } Effect;

enum { NO_RESULT = 0, POINTER_RESULT = -1 };

static const struct {
    const char *name;
    int result_bits;
    Effect effect;
} paths[FAST_PATH_COUNT] = {
    [FAST_LISTS_CLASS] = {"hf_inline_lists_class", 1, READS_CLASSES},
    [FAST_LISTS_OBJECT] = {"hf_inline_lists_object", 1, READS_CLASSES},
    [FAST_PAYLOAD] = {"hf_inline_payload", 64, READS_CLASSES},
    [FAST_HAS_DEFAULT_INIT] = {"hf_inline_has_default_init", 1, READS_CLASSES},
    [FAST_IS_UNSHARED] = {"hf_inline_is_unshared", 1, READS_CLASSES},
    [FAST_IS_PLAIN_OR_NIL] = {"hf_inline_is_plain_or_nil", 1, READS_CLASSES},
    [FAST_RETAIN] = {"hf_inline_retain", NO_RESULT, CHANGES_ARGUMENTS},
    [FAST_RELEASE] = {"hf_inline_release", NO_RESULT, CHANGES_ANYTHING},
    [FAST_TRY_RELEASE] = {"hf_inline_try_release", 1, CHANGES_ARGUMENTS},
    [FAST_RETAIN_FOR_CALLERS] = {"hf_inline_retain_for_callers", NO_RESULT, CHANGES_ANYTHING},
    [FAST_TRY_ALLOCATE] = {"__holdfast_try_allocate", POINTER_RESULT, CHANGES_ARGUMENTS},
    [FAST_PEEK_WEAK] = {"hf_inline_peek_weak", POINTER_RESULT, READS_ANYTHING},
    [FAST_TRY_STORE_WEAK] = {"__holdfast_try_store_weak", 1, CHANGES_ARGUMENTS},
    [FAST_RETAIN_RARELY] = {"hf_retain_rarely", NO_RESULT, CHANGES_ARGUMENTS},
    [FAST_RELEASE_RARELY] = {"hf_release_rarely", NO_RESULT, CHANGES_ANYTHING},
};

static bool is_inlined(FastPath path) { return path < FAST_TRY_ALLOCATE; }

bool fast_path_is_check(FastPath path) { return path < FAST_PATH_COUNT && paths[path].effect == READS_CLASSES; }

static char *bitcode_path(LLVMModuleRef module) {
    const char *triple = LLVMGetTarget(module);
    return ir_format("%s-%.*s.bc", loader_version_prefix, (int)strcspn(triple, "-"), triple);
}

bool fast_paths_exist_for(LLVMModuleRef module) {
    IR_TEXT path = bitcode_path(module);
    return access(path, R_OK) == 0;
}

static void describe_effect(LLVMValueRef function, Effect effect) {
    // From LLVM 16 on, one attribute has two bits for each kind of memory.
    enum { READ = 1, READ_AND_WRITE = 3, ARGUMENTS_SHIFT = 0, INACCESSIBLE_SHIFT = 2, READ_EACH_KIND = 0x555 };
    static const struct {
        uint64_t bits;
        const char *older_names[2];
    } spellings[] = {
        [READS_CLASSES] = {READ << INACCESSIBLE_SHIFT, {"inaccessiblememonly", "readonly"}},
        [READS_ANYTHING] = {READ_EACH_KIND, {"readonly"}},
        [CHANGES_ARGUMENTS] = {READ_AND_WRITE << ARGUMENTS_SHIFT, {"argmemonly"}},
    };
    code_forget_effects(function);
    ir_add_attribute(function, "nounwind");
    if (effect == CHANGES_ANYTHING) return;
    ir_add_attribute(function, "willreturn");
    LLVMAttributeRef memory = code_attribute(LLVMGetGlobalParent(function), "memory", spellings[effect].bits);
    if (memory) LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, memory);
    for (size_t index = 0; !memory && index < 2 && spellings[effect].older_names[index]; index++)
        ir_add_attribute(function, spellings[effect].older_names[index]);
}

static void link_definitions(LLVMModuleRef module) {
    IR_TEXT path = bitcode_path(module);
    LLVMModuleRef definitions = bitcode_read_file(LLVMGetModuleContext(module), path);
    LLVMSetTarget(definitions, LLVMGetTarget(module));
    LLVMSetDataLayout(definitions, LLVMGetDataLayoutStr(module));
    code_edits->drop_named_metadata(definitions, "llvm.module.flags");
    code_edits->drop_named_metadata(definitions, "llvm.ident");
    IR_EACH_FUNCTION(function, definitions) {
        if (LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function)) ir_add_attribute(function, "nonlazybind");
    }
    if (LLVMLinkModules2(module, definitions)) ir_fail("cannot link the runtime's fast paths");
    for (FastPath index = 0; is_inlined(index); index++)
        describe_effect(LLVMGetNamedFunction(module, paths[index].name), paths[index].effect);
}

LLVMValueRef fast_path_build(LLVMBuilderRef builder, FastPath path, LLVMValueRef *arguments, unsigned count) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    bool is_first = !LLVMGetNamedFunction(module, paths[path].name);
    if (is_first && is_inlined(path)) link_definitions(module);

    int bits = paths[path].result_bits;
    LLVMTypeRef result = LLVMVoidTypeInContext(LLVMGetModuleContext(module));
    if (bits != NO_RESULT)
        result = bits == POINTER_RESULT ? ir_pointer_type(module) : ir_integer_type(module, (unsigned)bits);
    LLVMValueRef call = code_build_call(builder, paths[path].name, result, arguments, count);
    if (is_first && !is_inlined(path)) describe_effect(LLVMGetCalledValue(call), paths[path].effect);
    return call;
}

// fast_paths_inline sets the second argument.
LLVMValueRef fast_path_build_counting(LLVMBuilderRef builder, FastPath path, LLVMValueRef object) {
    LLVMValueRef with_records = LLVMConstNull(LLVMInt1TypeInContext(LLVMGetTypeContext(LLVMTypeOf(object))));
    return fast_path_build(builder, path, (LLVMValueRef[]){object, with_records}, 2);
}

FastPath fast_path_called_by(LLVMValueRef instruction) {
    const char *name = code_callee_name(instruction);
    if (strncmp(name, "hf_", 3) != 0 && strncmp(name, "__holdfast_", 11) != 0) return FAST_PATH_COUNT;
    FastPath path = 0;
    while (path < FAST_PATH_COUNT && strcmp(name, paths[path].name) != 0) path++;
    return path;
}

void fast_paths_prune(LLVMValueRef function) {
    IR_EACH_BLOCK(block, function) {
        IR_EACH_INSTRUCTION(call, block) {
            FastPath path = fast_path_called_by(call);
            bool counts = path == FAST_RETAIN_FOR_CALLERS || path == FAST_RETAIN || path == FAST_RETAIN_RARELY ||
                          path == FAST_RELEASE || path == FAST_RELEASE_RARELY || code_calls(call, "llvm.objc.retain") ||
                          code_calls(call, "llvm.objc.release");
            if (!counts || !LLVMIsACallInst(call) || !LLVMIsNull(LLVMGetOperand(call, 0))) continue;
            if (LLVMGetFirstUse(call)) LLVMReplaceAllUsesWith(call, LLVMGetOperand(call, 0));
            LLVMInstructionEraseFromParent(call);
        }
    }
}

// Rare retains come in runs, and one call for several takes less room.
static void merge_rare_retains(LLVMBasicBlockRef block) {
    enum { AT_ONCE = 4 };
    LLVMValueRef objects[AT_ONCE];
    unsigned count = 0;
    IR_EACH_INSTRUCTION(call, block) {
        if (fast_path_called_by(call) != FAST_RETAIN_RARELY) continue;
        objects[count++] = LLVMGetOperand(call, 0);
        LLVMValueRef next = LLVMGetNextInstruction(call);
        while (LLVMIsABitCastInst(next) || LLVMIsADbgInfoIntrinsic(next)) next = LLVMGetNextInstruction(next);
        if (count == AT_ONCE || fast_path_called_by(next) != FAST_RETAIN_RARELY) {
            IR_BUILDER builder = ir_builder_before(call);
            for (unsigned index = count; index < AT_ONCE; index++) objects[index] = LLVMConstNull(LLVMTypeOf(*objects));
            if (count == 1)
                code_build_retain(builder, objects[0]);
            else
                code_build_call(builder, "__holdfast_retain_four", LLVMTypeOf(call), objects, AT_ONCE);
            count = 0;
        }
        LLVMInstructionEraseFromParent(call);
    }
}

static void replace_by_call(LLVMValueRef call, FastPath path) {
    IR_BUILDER builder = ir_builder_before(call);
    LLVMValueRef object = LLVMGetOperand(call, 0);
    if (path == FAST_RETAIN)
        code_build_retain(builder, object);
    else if (path == FAST_TRY_RELEASE)
        LLVMReplaceAllUsesWith(call, LLVMBuildIsNull(builder, object, ""));
    else
        code_build_release(builder, object);
    LLVMInstructionEraseFromParent(call);
}

static void settle_counting(LLVMBasicBlockRef block, Inlining inlining) {
    IR_EACH_INSTRUCTION(call, block) {
        FastPath path = fast_path_called_by(call);
        bool counts = path == FAST_RETAIN || path == FAST_RELEASE || path == FAST_TRY_RELEASE;
        if (path == FAST_RELEASE_RARELY || (counts && inlining == INLINE_NO_COUNTING))
            replace_by_call(call, path);
        else if (counts && inlining == INLINE_RECORDS_TOO)
            LLVMSetOperand(call, 1, LLVMConstAllOnes(LLVMTypeOf(LLVMGetOperand(call, 1))));
    }
}

void fast_paths_inline(LLVMValueRef function, Inlining inlining) {
    IR_EACH_BLOCK(block, function) {
        merge_rare_retains(block);
        settle_counting(block, inlining);
    }
    IR_VALUES calls = code_calls_in(function, "hf_inline_");
    // Going backwards, the splitting of a long block moves each instruction once.
    for (unsigned index = calls.count; index--;)
        if (is_inlined(fast_path_called_by(calls.items[index])) && !code_edits->inline_call(calls.items[index]))
            ir_fail("cannot inline a fast path");
}

void fast_paths_finish(LLVMModuleRef module) {
    for (FastPath path = 0; path < FAST_PATH_COUNT; path++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, paths[path].name);
        if (function && !LLVMGetFirstUse(function)) LLVMDeleteFunction(function);
        // What was said about its memory holds only together with the optimiser's own rules.
        else if (function)
            code_forget_effects(function);
    }
}
