#include "optimiser/use.h"
#include "optimiser/retain_plan.h"
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

// The largest bodies to inline, in instructions. One that is tiny takes less room than the call.
enum { TINY_BODY = 14, SMALL_BODY = 50, LARGE_BODY = 140, DEEPEST_INLINING = 5 };

// The most bytes of variables that an inlined body may add to its caller's frame.
enum { MOST_STACK = 256 };

// A body is quiet if no more than one in this many of its calls is of unknown code.
enum { QUIET_RATIO = 6 };

// Otherwise a recursion could overflow the stack: each turn would hold the body's variables, and LLVM makes no tail
// call that the end of a variable follows.
bool use_needs_own_frame(const Site *site, const Body *body) {
    return body->stack_size > (code_is_tail_call(site->call) ? 0 : MOST_STACK);
}

static bool should_inline(const Module *module, const Site *site, const Body *body, unsigned room) {
    LLVMValueRef caller = code_function_of(site->call);
    unsigned depth = site->frame->depth;
    if (!bodies_can_inline(caller, body) || use_needs_own_frame(site, body)) return false;
    // Inlined debug information has to hang from a line.
    if (LLVMGetSubprogram(caller) && !LLVMInstructionGetDebugLoc(site->call)) return false;
    for (const Frame *frame = site->frame; frame; frame = frame->caller)
        if (frame->function == body->function) return false;
    if (body->size <= TINY_BODY) return depth <= DEEPEST_INLINING;
    if (depth >= DEEPEST_INLINING || body->size > room) return false;
    return body->size <= (site->is_in_loop || module->classes.is_whole_program ? LARGE_BODY : SMALL_BODY);
}

static bool is_quiet(Module *module, Body *body) {
    if (body->quiet != QUIET_UNKNOWN) return body->quiet == QUIET;
    const Frame frame = sites_frame_of(module, body->function, body->original);
    Sites sites = sites_find(body->original, &frame);
    unsigned unknown = 0;
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        if (LLVMIsAIntrinsicInst(site->call)) continue;
        Choice choice;
        choice_make(module, &frame, site->call, &choice);
        unknown += choice.kind == CHOICE_NONE && plan_is_barrier(site->call);
    }
    body->quiet = unknown * QUIET_RATIO <= sites.count ? QUIET : NOT_QUIET;
    free(sites.items);
    return body->quiet == QUIET;
}

bool use_needs_selector(const Choice *choice) {
    for (unsigned index = 0; index < choice->target_count; index++)
        if (LLVMGetFirstUse(LLVMGetParam(choice->bodies[index]->original, choice->send.receiver_index + 1)))
            return true;
    return !choice->target_count;
}

// That takes a copy of each method, so it needs room.
static bool should_pass_retains(Module *module, const Choice *choice, unsigned room) {
    unsigned quiet = 0, size = 0;
    if (use_needs_selector(choice)) return false;
    for (unsigned index = 0; index < choice->target_count; index++) {
        quiet += is_quiet(module, choice->bodies[index]);
        size += choice->bodies[index]->size;
    }
    return 2 * quiet >= choice->target_count && size <= room * choice->target_count;
}

// A copy that is called borrows all that it can or nothing, so that there are few copies.
Variant *use_variant(const Site *site, Body *body, Use use) {
    Parameters borrowed = body->borrowable & site->held;
    if (use != USE_INLINE && borrowed != body->borrowable) borrowed = 0;
    return bodies_variant(body, borrowed, send_claim(site->call) != CLAIM_NONE, use == USE_CALL_WITH_RETAINS);
}

Use use_choose(Module *module, const Site *site, const Choice *choice, const Body *only, unsigned room) {
    if (only && should_inline(module, site, only, room)) return USE_INLINE;
    return should_pass_retains(module, choice, room) ? USE_CALL_WITH_RETAINS : USE_CALL;
}

unsigned use_inlining_cost(const Body *body) { return body->size > TINY_BODY ? body->size : 0; }
