// The system's unwinder walks the stack twice, starting from inside itself: to search, and then to unwind. Here a
// quicker walk does the search. It changes nothing, so whatever it does not understand is left to the system.
//
//   what lies between the throw and the handler     how the exception gets there
//   nothing that has a landing pad                  a jump
//   clean-ups of C and Objective-C                  _Unwind_ForcedUnwind, with a jump from each to the next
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

// False if only the frame's personality can say where the exception lands. Sets `*last_library` if the frame has C++ in
// it and will see the exception.
static bool land_in(const HfFrame *frame, uintptr_t pc, const HfThrown *thrown, HfCxxLibrary **last_library,
                    HfLanding *landing) {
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
    *last_library = library;
    // With one library in the process, the rest of the walk could not choose another.
    return !hf_cxx_has_one_library() && landing->kind != HF_LANDING_RESTRICTED;
}

static HfRegisters registers_at_pad(const HfFrame *frame, HfRegisters registers, uintptr_t pad) {
    registers.values[HF_PC] = pad;
    registers.values[HF_SP] += frame->pushed_arguments;
    return registers;
}

static void set_target(HfException *exception, const HfFrame *frame, const HfRegisters *registers,
                       const HfLanding *handler) {
    exception->target = (HfTarget){registers_at_pad(frame, *registers, handler->pad), handler->selector};
    exception->handler.frame = (HfFrameSpan){registers->values[HF_SP], hf_frame_top(frame, registers)};
}

static Outcome search(HfException *exception, HfRegisters registers, HfCxxLibrary **library) {
    const HfThrown thrown = hf_thrown_object(exception->object);
    for (HfFrame frame; hf_frame_describe(registers.values[HF_PC], &frame); hf_frame_leave(&frame, &registers)) {
        if (frame.outermost) return FOUND_NOTHING;
        if (!frame.table) continue;
        HfLanding landing;
        if (!land_in(&frame, registers.values[HF_PC] - 1, &thrown, library, &landing)) break;
        if (landing.kind == HF_LANDING_CLEANUP && exception->cleanups_left++ == 0) exception->next_frame = registers;
        if (landing.kind != HF_LANDING_HANDLER) continue;
        set_target(exception, &frame, &registers, &landing);
        return FOUND_HANDLER;
    }
    return GAVE_UP;
}

// A second stack of return addresses, the CPU's or that of a runtime built for ThreadSanitizer, has to be unwound too.
static bool can_jump(void) { return !HF_INSTRUMENTED && !hf_has_shadow_stack(); }

__attribute__((noreturn)) static void jump(HfException *exception, const HfTarget *target) {
    if (__asan_handle_no_return) __asan_handle_no_return();
    hf_land(&exception->unwind, target->selector, &target->registers);
}

// Walks on through frames that the search has been through. None of their clauses took the object then, so it is not
// offered to them again.
static HfTarget next_cleanup(HfException *exception) {
    const HfThrown nothing = {0};
    HfFrame frame;
    while (hf_frame_describe(exception->next_frame.values[HF_PC], &frame)) {
        const HfRegisters registers = exception->next_frame;
        hf_frame_leave(&frame, &exception->next_frame);
        HfCxxLibrary *library;
        HfLanding landing = {.kind = HF_LANDING_NONE};
        if (frame.table) land_in(&frame, registers.values[HF_PC] - 1, &nothing, &library, &landing);
        if (landing.kind == HF_LANDING_CLEANUP) return (HfTarget){registers_at_pad(&frame, registers, landing.pad), 0};
    }
    hf_fatal("the frames that an exception was passing through are no longer on the stack");
}

// The stop function of a forced unwind, which may take control wherever it likes. The unwinder calls it at the start,
// and again whenever a clean-up ends in _Unwind_Resume.
static _Unwind_Reason_Code jump_to_next_pad(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                            struct _Unwind_Exception *unwind, struct _Unwind_Context *context,
                                            void *unused) {
    (void)version, (void)actions, (void)kind, (void)context, (void)unused;
    HfException *exception = (HfException *)unwind;
    if (exception->cleanups_left == 0) jump(exception, &exception->target);
    exception->cleanups_left--;
    const HfTarget cleanup = next_cleanup(exception);
    jump(exception, &cleanup);
}

// Returns if the unwinder fails. A pad that runs a handler never hands the exception back, so without clean-ups the
// unwinder need not know of it.
static void deliver(HfException *exception) {
    if (exception->cleanups_left == 0) jump(exception, &exception->target);
    _Unwind_ForcedUnwind(&exception->unwind, jump_to_next_pad, NULL);
}

void hf_raise_from(const HfRegisters *thrower, id object) {
    (void)objc_retain(object);
    HfException *exception = hf_exception_create(object, true);
    HfCxxLibrary *library = NULL;
    Outcome outcome = search(exception, *thrower, &library);
    if (outcome == FOUND_HANDLER && !library && can_jump()) deliver(exception);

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
