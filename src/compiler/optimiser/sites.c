#include "optimiser/sites.h"
#include "optimiser/ownership.h"
#include "optimiser/sends.h"
#include <stdlib.h>

void sites_add(Sites *sites, Site site) {
    if (sites->count == sites->capacity) {
        sites->capacity = 2 * sites->capacity + 16;
        Site *items = reallocarray(sites->items, sites->capacity, sizeof *items);
        if (!items) ir_fail("out of memory");
        sites->items = items;
    }
    sites->items[sites->count++] = site;
}

Frame sites_frame_of(const Module *module, LLVMValueRef function, LLVMValueRef code) {
    Frame frame = {.function = function, .method = map_find(&module->classes.methods_by_function, function)};
    if (frame.method) frame.self.cls = frame.method->owner;
    frame.argument_count = LLVMCountParams(code) < MOST_PARAMETERS ? LLVMCountParams(code) : MOST_PARAMETERS;
    for (unsigned index = 0; index < frame.argument_count; index++) frame.arguments[index] = LLVMGetParam(code, index);
    return frame;
}

Frame sites_root_frame(const Module *module, LLVMValueRef function) {
    const Variant *variant = map_find(&module->bodies.variant_by_callable, function);
    Frame frame = sites_frame_of(module, variant ? variant->body->function : function, function);
    frame.held = variant ? variant->borrowed : 0;
    return frame;
}

void sites_add_in(Sites *sites, const IrValues *blocks, const Frame *frame) {
    Map ends = code_loop_ends(blocks);
    uintptr_t loop_end = 0;
    for (unsigned index = 0; index < blocks->count; index++) {
        uintptr_t end = map_get(&ends, blocks->items[index]);
        if (end > loop_end) loop_end = end;
        IR_EACH_INSTRUCTION(call, LLVMValueAsBasicBlock(blocks->items[index])) {
            if (!code_is_call(call) || LLVMIsADbgInfoIntrinsic(call)) continue;
            // Counting is the business of later passes, which also delete some of it.
            if (code_calls(call, "llvm.objc.clang.arc.noop.use") || code_calls(call, "objc_msg_lookup_super")) continue;
            sites_add(sites, (Site){call, frame, .is_in_loop = frame->is_in_loop || index < loop_end});
        }
    }
    map_clear(&ends);
}

Sites sites_find(LLVMValueRef function, const Frame *root) {
    IR_VALUES blocks = code_normal_blocks(function);
    Sites sites = {0};
    sites_add_in(&sites, &blocks, root);
    return sites;
}

static bool is_held(const Site *site, LLVMValueRef value) {
    if (LLVMIsAConstant(value)) return true;
    for (const Frame *frame = site->frame; frame; frame = frame->caller)
        for (unsigned index = 0; index < frame->argument_count; index++)
            if (frame->arguments[index] == value && frame->held >> index & 1) return true;
    return ownership_spans_call(value, site->call);
}

void sites_find_held_arguments(Sites *sites, unsigned first) {
    for (Site *site = sites->items + first; site < sites->items + sites->count; site++) {
        if (LLVMIsAIntrinsicInst(site->call)) continue;
        Send send;
        unsigned count = LLVMGetNumArgOperands(site->call);
        for (unsigned index = 0; index < count && index < MOST_PARAMETERS; index++) {
            LLVMValueRef argument = LLVMGetOperand(site->call, index);
            if (index == 1 && send_read(site->call, &send)) continue;
            if (code_is_pointer(argument) && is_held(site, code_object_behind(argument)))
                site->held |= (Parameters)(1U << index);
        }
    }
}
