#include "optimiser/shortcuts.h"
#include "optimiser/detour.h"
#include "optimiser/fast_paths.h"
#include "optimiser/remarks.h"
#include <string.h>

// Arguments of objc_getProperty and objc_setProperty_atomic.
enum { GET_OFFSET = 2, GET_IS_ATOMIC = 3, SET_VALUE = 2, SET_OFFSET = 3 };

// Allocation.

static bool inherits_default(const Classes *classes, const Class *cls, const char *selector) {
    return class_is_known_up_to_root(cls) && !classes_look_up(classes, cls, selector);
}

static bool allocates_by_default(const Classes *classes, Guess cls) {
    return cls.cls && cls.cls->is_meta && inherits_default(classes, cls.cls, "alloc") &&
           inherits_default(classes, cls.cls, "allocWithZone:");
}

static LLVMValueRef init_selector(const Classes *classes) {
    return LLVMGetNamedGlobal(classes->module, ".holdfast_selector_init");
}

static bool can_initialise(const Classes *classes, Guess cls) {
    if (!allocates_by_default(classes, cls)) return false;
    if (inherits_default(classes, cls.cls->partner, "init")) return true;
    return init_selector(classes) && LLVMGetNamedFunction(classes->module, "objc_msgSend");
}

static LLVMValueRef build_init_send(Detour *detour, const Classes *classes, LLVMValueRef object) {
    LLVMTypeRef pointer = ir_pointer_type(classes->module);
    LLVMValueRef arguments[] = {object, LLVMBuildLoad2(detour->builder, pointer, init_selector(classes), "")};
    LLVMTypeRef type = LLVMFunctionType(pointer, (LLVMTypeRef[]){pointer, pointer}, 2, false);
    return detour_build_call_with(detour, type, LLVMGetNamedFunction(classes->module, "objc_msgSend"), arguments);
}

static LLVMValueRef build_allocation(const Classes *classes, LLVMValueRef call, Guess cls, unsigned messages) {
    bool sends_init = messages & HF_ALLOCATE_FOR_INIT && !inherits_default(classes, cls.cls->partner, "init");
    if (sends_init) messages -= HF_ALLOCATE_FOR_INIT;
    Detour detour = detour_open(call, call, DETOUR_EXITS);
    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0),
                                LLVMConstInt(ir_integer_type(classes->module, 32), messages, false)};
    LLVMValueRef object = fast_path_build(detour.builder, FAST_TRY_ALLOCATE, arguments, 2);
    detour_require(&detour, LLVMBuildIsNotNull(detour.builder, object, ""));
    LLVMValueRef init = sends_init ? build_init_send(&detour, classes, object) : NULL;
    detour_close(&detour, init ? init : object);
    return init;
}

LLVMValueRef shortcut_build_superclass(LLVMBuilderRef builder, const Send *send) {
    LLVMModuleRef module = code_module_of(LLVMGetInsertBlock(builder));
    LLVMValueRef offset = LLVMConstInt(ir_integer_type(module, 64), sizeof(void *), false);
    LLVMValueRef field =
        code_build_address(builder, LLVMGetOperand(send->super_lookup, 0), offset, ir_pointer_type(module));
    return LLVMBuildLoad2(builder, ir_pointer_type(module), field, "");
}

static void build_super_init(const Send *send) {
    Detour detour = detour_open(send->call, send->super_lookup, DETOUR_EXITS);
    LLVMValueRef superclass = shortcut_build_superclass(detour.builder, send);
    detour_require(&detour, fast_path_build(detour.builder, FAST_HAS_DEFAULT_INIT, &superclass, 1));
    detour_close(&detour, send->receiver);
}

// Weak variables. A load cannot be put off once there is a second thread.

static void build_weak_load(LLVMValueRef call) {
    Detour detour = detour_open(call, call, DETOUR_REJOINS);
    LLVMValueRef object = fast_path_build(detour.builder, FAST_PEEK_WEAK, &(LLVMValueRef){LLVMGetOperand(call, 0)}, 1);
    LLVMValueRef refusal = LLVMConstInt(ir_integer_type(code_module_of(detour.after), 64), HF_PEEK_REFUSED, false);
    detour_require(
        &detour, LLVMBuildICmp(detour.builder, LLVMIntNE, object, LLVMConstIntToPtr(refusal, LLVMTypeOf(object)), ""));
    code_build_retain(detour.builder, object);
    detour_close(&detour, object);
}

static void build_weak_store(LLVMValueRef call) {
    Detour detour = detour_open(call, call, DETOUR_EXITS);
    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1)};
    detour_require(&detour, fast_path_build(detour.builder, FAST_TRY_STORE_WEAK, arguments, 2));
    detour_close(&detour, arguments[1]);
}

// Properties. An atomic one needs no lock until there is a second thread.

static LLVMValueRef build_ivar(Detour *detour, unsigned offset_index, bool is_atomic) {
    LLVMValueRef self = LLVMGetOperand(detour->call, 0);
    detour_require(detour, LLVMBuildIsNotNull(detour->builder, self, ""));
    if (is_atomic) detour_require(detour, fast_path_build(detour->builder, FAST_IS_UNSHARED, &self, 1));
    LLVMTypeRef pointer = ir_pointer_type(code_module_of(detour->after));
    return code_build_address(detour->builder, self, LLVMGetOperand(detour->call, offset_index), pointer);
}

static void build_property_get(LLVMValueRef call) {
    Detour detour = detour_open(call, call, DETOUR_REJOINS);
    LLVMValueRef ivar = build_ivar(&detour, GET_OFFSET, !LLVMIsNull(LLVMGetOperand(call, GET_IS_ATOMIC)));
    LLVMValueRef object = LLVMBuildLoad2(detour.builder, ir_pointer_type(code_module_of(detour.after)), ivar, "");
    code_build_retain(detour.builder, object);
    detour_close(&detour, object);
}

// The runtime would copy a block on the stack for code without ARC, so the value must be plain too.
static void build_property_set(LLVMValueRef call) {
    Detour detour = detour_open(call, call, DETOUR_REJOINS);
    LLVMValueRef ivar = build_ivar(&detour, SET_OFFSET, true), object = LLVMGetOperand(call, SET_VALUE);
    detour_require(&detour, fast_path_build(detour.builder, FAST_IS_PLAIN_OR_NIL, &object, 1));
    code_build_strong_store(detour.builder, ivar, object);
    detour_close(&detour, NULL);
}

static void build_strong_store(LLVMValueRef call) {
    IR_BUILDER builder = ir_builder_before(call);
    code_build_strong_store(builder, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1));
    LLVMInstructionEraseFromParent(call);
}

static bool calls_with(LLVMValueRef call, const char *name, unsigned argument_count) {
    return code_calls(call, name) && LLVMGetNumArgOperands(call) == argument_count;
}

typedef void Builder(LLVMValueRef call);

static Builder *builder_for(LLVMValueRef call) {
    if (code_calls(call, "llvm.objc.loadWeakRetained")) return build_weak_load;
    if (code_calls(call, "llvm.objc.storeWeak") && !LLVMGetFirstUse(call)) return build_weak_store;
    if (code_calls(call, "llvm.objc.storeStrong")) return build_strong_store;
    if (calls_with(call, "objc_getProperty", 4) && send_claim(call) == CLAIM_RETAIN) return build_property_get;
    if (calls_with(call, "objc_setProperty_atomic", 4)) return build_property_set;
    return NULL;
}

bool shortcut_exists_for_send(const Classes *classes, const Send *send, Guess receiver) {
    if (LLVMGetNumArgOperands(send->call) != 2 || !code_is_pointer(send->call) || send_claim(send->call) != CLAIM_NONE)
        return false;
    if (send->super_lookup)
        return strcmp(send->selector, "init") == 0 && !receiver.cls->is_meta &&
               inherits_default(classes, receiver.cls, "init");
    return strcmp(send->selector, "new") == 0 && can_initialise(classes, receiver) &&
           inherits_default(classes, receiver.cls, "new");
}

bool shortcut_exists_for_call(Classes *classes, const Frame *frame, LLVMValueRef call, Guess *receiver) {
    bool initialises = calls_with(call, "objc_alloc_init", 1);
    if (!initialises && !calls_with(call, "objc_alloc", 1)) return builder_for(call);
    *receiver = receivers_guess(classes, frame, LLVMGetOperand(call, 0));
    return initialises ? can_initialise(classes, *receiver) : allocates_by_default(classes, *receiver);
}

LLVMValueRef shortcut_build(const Classes *classes, const Send *send, Guess receiver) {
    LLVMValueRef call = send->call;
    remark(call, REMARK_EXPANDED, "%s", "");
    if (send->super_lookup)
        build_super_init(send);
    else if (send->selector)
        return build_allocation(classes, call, receiver, HF_ALLOCATE_FOR_NEW | HF_ALLOCATE_FOR_INIT);
    else if (receiver.cls)
        return build_allocation(classes, call, receiver, code_calls(call, "objc_alloc") ? 0 : HF_ALLOCATE_FOR_INIT);
    else
        builder_for(call)(call);
    return NULL;
}
