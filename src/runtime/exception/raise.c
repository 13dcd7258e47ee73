// The system's unwinder walks the stack twice, starting from inside itself: to search, and then to unwind. Here a
// quicker walk does the search. It changes nothing, so whatever it does not understand is left to the system.
//
//   what lies between the throw and the handler     how the exception gets there
//   nothing that has a landing pad                  a jump
//   clean-ups of C and Objective-C                  _Unwind_ForcedUnwind, which does not search again
//   C++, in the handler's frame or before it        __cxa_throw
//   anything else                                   __cxa_throw if the program links it, or _Unwind_RaiseException
#include "exception/raise.h"
#include "base/checkers.h"
#include "base/error.h"
#include "exception/cxx_exception.h"
#include "exception/exception.h"
#include "exception/frame.h"
#include "exception/personality.h"
#include <objc/objc-arc.h>
#include <stdlib.h>

HF_EXPORT HfPersonality __gcc_personality_v0; // C's, which only runs cleanups
HF_EXPORT __attribute__((weak)) void __asan_handle_no_return(void);

typedef enum { FOUND_HANDLER, FOUND_NOTHING, GAVE_UP } Outcome;

typedef struct {
    HfCxxLibrary *library; // that of the last frame with C++ in it that will see the exception
    bool has_cleanups;
} Route;

// False if only the frame's personality can say where the exception lands.
static bool land_in(const HfFrame *frame, uintptr_t pc, const HfThrown *thrown, Route *route, HfLanding *landing) {
    HfPersonality *personality = (HfPersonality *)frame->personality;
    if (personality == __gnustep_objc_personality_v0 || personality == __gcc_personality_v0) {
        *landing = hf_find_landing(frame->table, frame->function, pc, HF_CLAUSES_NAMES, thrown);
        return true;
    }
    bool ours = personality == __objc_personality_v0 || personality == __gnustep_objcxx_personality_v0;
    HfCxxLibrary *library = ours ? hf_cxx_library_at((const void *)frame->function) : hf_cxx_library_with(personality);
    if (!ours && !library) return false;

    *landing = hf_find_landing(frame->table, frame->function, pc, HF_CLAUSES_TYPE_INFOS, thrown);
    if (landing->kind == HF_LANDING_NONE) return true;
    if (!library) return personality == __objc_personality_v0;
    route->library = library;
    // With one library in the process, the rest of the walk could not choose another.
    return !hf_cxx_has_one_library() && landing->kind != HF_LANDING_RESTRICTED;
}

static void set_target(HfException *exception, const HfFrame *frame, const HfRegisters *registers,
                       const HfLanding *handler) {
    HfTarget *target = &exception->target;
    *target = (HfTarget){*registers, handler->selector, registers->values[HF_SP]};
    target->registers.values[HF_PC] = handler->pad;
    target->registers.values[HF_SP] += frame->pushed_arguments;
    exception->handler.frame = (HfFrameSpan){target->frame_bottom, hf_frame_top(frame, registers)};
}

static Outcome search(HfException *exception, HfRegisters registers, Route *route) {
    const HfThrown thrown = hf_thrown_object(exception->object);
    for (HfFrame frame; hf_frame_describe(registers.values[HF_PC], &frame); hf_frame_leave(&frame, &registers)) {
        if (frame.outermost) return FOUND_NOTHING;
        if (!frame.table) continue;
        HfLanding landing;
        if (!land_in(&frame, registers.values[HF_PC] - 1, &thrown, route, &landing)) break;
        if (landing.kind == HF_LANDING_CLEANUP) route->has_cleanups = true;
        if (landing.kind != HF_LANDING_HANDLER) continue;
        set_target(exception, &frame, &registers, &landing);
        return FOUND_HANDLER;
    }
    return GAVE_UP;
}

// A second stack of return addresses, the CPU's or that of a runtime built for ThreadSanitizer, has to be unwound too.
static bool can_jump(void) { return !HF_INSTRUMENTED && !hf_has_shadow_stack(); }

// A pad that has been told to run a handler never hands the exception back to the unwinder, so that need not know of
// it.
__attribute__((noreturn)) static void jump_to_target(HfException *exception) {
    if (__asan_handle_no_return) __asan_handle_no_return();
    hf_land(&exception->unwind, exception->target.selector, &exception->target.registers);
}

static _Unwind_Reason_Code stop_at_target(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                          struct _Unwind_Exception *unwind, struct _Unwind_Context *context,
                                          void *unused) {
    (void)version, (void)kind, (void)unused;
    HfException *exception = (HfException *)unwind;
    if (actions & _UA_END_OF_STACK) hf_fatal("an exception's handler is no longer on the stack");
    if (_Unwind_GetCFA(context) == exception->target.frame_bottom) jump_to_target(exception);
    return _URC_NO_REASON;
}

// Returns if the unwinder fails.
static void deliver(HfException *exception, const Route *route) {
    if (!route->has_cleanups) jump_to_target(exception);
    if (__asan_handle_no_return) __asan_handle_no_return();
    _Unwind_ForcedUnwind(&exception->unwind, stop_at_target, NULL);
}

void hf_raise_from(const HfRegisters *thrower, id object) {
    (void)objc_retain(object);
    HfException *exception = hf_exception_create(object, true);
    Route route = {0};
    Outcome outcome = search(exception, *thrower, &route);
    if (outcome == FOUND_HANDLER && !route.library && can_jump()) deliver(exception, &route);

    HfCxxLibrary *library = route.library;
    if (!library && outcome == GAVE_UP) library = hf_cxx_library_at(NULL);
    if (!library && outcome != FOUND_NOTHING) {
        exception->handler.frame.top = 0; // the system's search may choose another
        _Unwind_RaiseException(&exception->unwind);
        outcome = FOUND_NOTHING;
    }
    free(exception);

    if (outcome == FOUND_NOTHING) {
        hf_report_uncaught(object);
        // The library finds no handler either, and calls std::terminate with the object as the current exception.
        if (!library) library = hf_cxx_library_at((const void *)thrower->values[HF_PC]);
    }
    if (library) hf_cxx_throw(library, object);
    abort();
}
