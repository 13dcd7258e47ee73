#include "optimiser/expand.h"
#include "optimiser/bypass.h"
#include "optimiser/fast_paths.h"
#include "optimiser/layout.h"
#include "optimiser/nil.h"
#include "optimiser/remarks.h"
#include "optimiser/retain_plan.h"
#include "optimiser/shortcuts.h"
#include "optimiser/use.h"
#include <stdlib.h>

// The most calls of one function to expand. Tiny bodies that call each other would multiply without end, and the time
// of LLVM's passes grows faster than a function does.
enum { MOST_EXPANSIONS = 300 };

typedef struct FrameNode {
    Frame frame;
    struct FrameNode *next;
} FrameNode;

typedef struct {
    Module *module;
    LLVMValueRef function;
    Sites pending; // the last is next
    FrameNode *frames;
    unsigned room;
} Pass;

// `guarded` is the class whose guard the blocks are behind, or null.
static void add_sites_between(Pass *pass, LLVMBasicBlockRef first, LLVMBasicBlockRef end, const Frame *frame,
                              const Class *guarded) {
    IR_VALUES blocks = code_normal_blocks_between(first, end);
    for (unsigned index = 0; guarded && index < blocks.count; index++)
        layout_use_offsets(&pass->module->classes, guarded, LLVMValueAsBasicBlock(blocks.items[index]));
    unsigned count = pass->pending.count;
    sites_add_in(&pass->pending, &blocks, frame);
    sites_find_held_arguments(&pass->pending, count);
}

static const Frame *add_frame(Pass *pass, const Site *site, const Choice *choice, const Variant *variant) {
    FrameNode *node = ir_allocate(1, sizeof *node);
    node->next = pass->frames;
    pass->frames = node;
    Frame *frame = &node->frame;
    *frame = (Frame){site->frame,
                     variant->body->function,
                     choice->target_count ? choice->targets[0] : NULL,
                     choice->send.super_lookup ? site->frame->self : choice->receiver,
                     .argument_count = LLVMGetNumArgOperands(site->call),
                     .depth = site->frame->depth + 1,
                     .held = site->held,
                     .is_in_loop = site->is_in_loop};
    for (unsigned index = 0; index < frame->argument_count; index++)
        frame->arguments[index] = code_object_behind(LLVMGetOperand(site->call, index));
    return frame;
}

static DetourKind detour_for(Use use) {
    return use == USE_INLINE ? DETOUR_EXITS : use == USE_CALL ? DETOUR_CALLS : DETOUR_REJOINS;
}

static LLVMValueRef build_call(Detour *detour, const Choice *choice, LLVMValueRef callee, LLVMValueRef model, Use use) {
    LLVMValueRef call = detour_build_call(detour, callee, model);
    unsigned selector = choice->send.receiver_index + 1;
    if (!use_needs_selector(choice))
        LLVMSetOperand(call, selector, LLVMConstNull(LLVMTypeOf(LLVMGetOperand(call, selector))));
    if (choice->target_count) send_reload_selector(&choice->send);
    if (use == USE_CALL_WITH_RETAINS) plan_pass_retains_to(call);
    if (code_is_tail_call(detour->call)) LLVMSetTailCall(call, true);
    if (send_claim(detour->call) == CLAIM_DISCARD) code_build_release(detour->builder, call);
    return call;
}

// Closes the detour.
static void build_body(Pass *pass, Detour *detour, const Site *site, const Choice *choice, Body *body, Use use) {
    Variant *variant = use_variant(site, body, use);
    LLVMValueRef callee = use == USE_INLINE ? variant_model(variant) : variant_callable(&pass->module->bodies, variant);
    LLVMBasicBlockRef first = LLVMGetInsertBlock(detour->builder);
    LLVMValueRef call = build_call(detour, choice, callee, callee, use);
    // Under -flto, LLVM's inliner is still to come.
    if (use_needs_own_frame(site, body)) code_add_call_attribute(call, "noinline");
    detour_close(detour, call);
    if (use != USE_INLINE) return;
    if (!code_edits->inline_call(call)) ir_fail(ir_format("cannot inline %s", ir_name(callee)));
    pass->room -= use_inlining_cost(body);
    add_sites_between(pass, first, detour->after, add_frame(pass, site, choice, variant), choice->receiver.cls);
}

static void build_guard(Pass *pass, Detour *detour, const Choice *choice) {
    Module *module = pass->module;
    const Class *cls = choice->receiver.cls;
    bool is_one_class = choice->receiver.is_exact || module->classes.is_whole_program;
    // An instance of a class that has subclasses gets the same guard however much is known, so that checks are shared.
    if (cls->has_subclasses) is_one_class = choice->receiver.is_exact && (cls->is_meta || choice->send.super_lookup);
    is_one_class &= cls->variable != NULL;
    LLVMValueRef arguments[] = {choice->send.receiver,
                                guards_assume(&module->guards, cls, is_one_class, choice->targets[0]),
                                LLVMConstInt(ir_integer_type(module->module, 1), is_one_class, false)};
    if (choice->send.super_lookup) arguments[0] = shortcut_build_superclass(detour->builder, &choice->send);
    FastPath check = choice->send.super_lookup ? FAST_LISTS_CLASS : FAST_LISTS_OBJECT;
    detour_require(detour, fast_path_build(detour->builder, check, arguments, 3));
}

static void expand_method(Pass *pass, const Site *site, const Choice *choice) {
    Body *body = choice->bodies[0];
    Use use = use_choose(pass->module, site, choice, body, pass->room);
    remark(site->call, use == USE_INLINE ? REMARK_INLINED : REMARK_DIRECT, METHOD_FORMAT,
           METHOD_NAME(choice->targets[0]));
    Detour detour = nil_open_send(&choice->send, detour_for(use));
    build_guard(pass, &detour, choice);
    nil_skip_send(&detour, &choice->send);
    build_body(pass, &detour, site, choice, body, use);
}

static void expand_dispatch(Pass *pass, const Site *site, const Choice *choice) {
    Module *module = pass->module;
    remark(site->call, REMARK_DIRECT, "one of %u methods", choice->target_count);
    Use use = use_choose(module, site, choice, NULL, pass->room);
    LLVMValueRef callables[MOST_TARGETS];
    for (unsigned index = 0; index < choice->target_count; index++) {
        Variant *variant = use_variant(site, choice->bodies[index], use);
        callables[index] = ir_as_pointer(module->module, variant_callable(&module->bodies, variant));
    }
    LLVMTypeRef pointer = ir_pointer_type(module->module);
    LLVMValueRef list = code_add_constant(module->module, LLVMConstArray(pointer, callables, choice->target_count));

    Detour detour = nil_open_send(&choice->send, detour_for(use));
    LLVMValueRef table = guards_choose(&module->guards, choice->targets, choice->target_count);
    LLVMValueRef index = detour_require_payload(&detour, choice->send.receiver, table);
    nil_skip_send(&detour, &choice->send);
    LLVMValueRef first = code_build_address(detour.builder, list, NULL, pointer);
    LLVMValueRef callee =
        LLVMBuildLoad2(detour.builder, pointer, LLVMBuildGEP2(detour.builder, pointer, first, &index, 1, ""), "");
    detour_close(&detour, build_call(&detour, choice, callee, choice->targets[0]->function, use));
}

// No check is needed, so LLVM later removes the call that the detour goes around.
static bool expand_function(Pass *pass, const Site *site, const Choice *choice) {
    Body *body = bodies_find(&pass->module->bodies, ir_strip_casts(LLVMGetCalledValue(site->call)));
    Use use = use_choose(pass->module, site, choice, body, pass->room);
    if (use == USE_CALL && !use_variant(site, body, use)->model) return false;
    Detour detour = detour_open(site->call, site->call, DETOUR_ALWAYS);
    build_body(pass, &detour, site, choice, body, use);
    return true;
}

static void expand_bypass(Pass *pass, const Site *site, const Choice *choice) {
    remark(site->call, REMARK_BYPASSED, "%s", "any accessor");
    Module *module = pass->module;
    Detour detour = nil_open_send(&choice->send, DETOUR_EXITS);
    LLVMValueRef table = bypass_table(module->module, &choice->send, choice->access, &module->accessor_tables);
    LLVMValueRef offset = detour_require_payload(&detour, choice->send.receiver, table);
    nil_skip_send(&detour, &choice->send);
    send_reload_selector(&choice->send);
    LLVMValueRef result = bypass_build(&detour, &choice->send, choice->access, offset);
    LLVMBasicBlockRef last = LLVMGetInsertBlock(detour.builder);
    detour_close(&detour, result);
    add_sites_between(pass, last, detour.after, site->frame, NULL);
}

static bool expand_site(Pass *pass, const Site *site) {
    Choice choice;
    choice_make(pass->module, site->frame, site->call, &choice);
    switch (choice.kind) {
    case CHOICE_NONE:
        if (choice.reason) remark(site->call, REMARK_LEFT, "%s", choice.reason);
        return false;
    case CHOICE_METHOD: expand_method(pass, site, &choice); break;
    case CHOICE_DISPATCH: expand_dispatch(pass, site, &choice); break;
    case CHOICE_FUNCTION: return expand_function(pass, site, &choice);
    case CHOICE_BYPASS: expand_bypass(pass, site, &choice); break;
    case CHOICE_SHORTCUT: {
        LLVMValueRef init = shortcut_build(&pass->module->classes, &choice.send, choice.receiver);
        if (init) sites_add(&pass->pending, (Site){init, site->frame, .is_in_loop = site->is_in_loop});
    }
    }
    return true;
}

static void reverse(Site *first, Site *last) {
    for (; first < last; first++, last--) {
        Site swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

bool expand_calls(Module *module, LLVMValueRef function, Regions regions, unsigned room) {
    const Frame root = sites_root_frame(module, function);
    Sites all = sites_find(function, &root);
    Pass pass = {module, function, .room = room};
    // Loops come first, to have the first use of the room.
    for (Regions region = REGION_LOOPS; region <= REGION_REST; region++)
        for (const Site *site = all.items; site < all.items + all.count; site++)
            if (regions & region && site->is_in_loop == (region == REGION_LOOPS)) sites_add(&pass.pending, *site);
    free(all.items);
    sites_find_held_arguments(&pass.pending, 0);
    if (pass.pending.count) reverse(pass.pending.items, pass.pending.items + pass.pending.count - 1);

    unsigned expansions = 0;
    while (pass.pending.count && expansions < MOST_EXPANSIONS) {
        Site site = pass.pending.items[--pass.pending.count];
        unsigned count = pass.pending.count;
        expansions += expand_site(&pass, &site);
        // A send is expanded before those to its result, whose frames refer to that.
        reverse(pass.pending.items + count, pass.pending.items + pass.pending.count - 1);
    }
    guards_close(&module->guards);
    free(pass.pending.items);
    for (FrameNode *node = pass.frames, *next; node; node = next) {
        next = node->next;
        free(node);
    }
    return expansions > 0;
}
