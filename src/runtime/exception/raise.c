// The system's unwinder walks the stack twice, starting from inside itself. Here one walk finds the handler and the
// clean-ups before it, and control goes straight to the first of them. The walk changes nothing, so whatever it does
// not understand is left to the system.
#include "exception/raise.h"
#include "base/checkers.h"
#include "exception/cxx_exception.h"
#include "exception/exception.h"
#include "exception/frame.h"
#include "exception/personality.h"
#include <objc/objc-arc.h>
#include <stdlib.h>

HF_EXPORT HfPersonality __gcc_personality_v0; // C's, which only runs cleanups

typedef enum { FOUND_HANDLER, FOUND_NOTHING, GAVE_UP } Outcome;

typedef struct {
    HfCxxLibrary *library; // set if a frame with C++ in it will see the exception

    HfItinerary *itinerary; // null if there is no clean-up

    HfStop handler_stop;
    HfLanding handler;
    const uint8_t *handler_table;
    uintptr_t handler_stack_pointer;
} Route;

// False if only the frame's personality can say where the exception lands.
static bool land_in(const HfFrame *frame, uintptr_t pc, const HfThrown *thrown, Route *route, HfLanding *landing) {
    HfPersonality *personality = (HfPersonality *)frame->personality;
    if (personality == __gnustep_objc_personality_v0 || personality == __gcc_personality_v0) {
        *landing = hf_find_landing(frame->table, frame->function, pc, HF_CLAUSES_NAMES, thrown);
        return true;
    }
    bool ours = personality == __objc_personality_v0 || personality == __gnustep_objcxx_personality_v0;
    HfCxxLibrary *library = hf_cxx_library_at(ours ? (const void *)frame->function : frame->personality);
    if (!ours && (!library || personality != library->symbols.personality)) return false;

    *landing = hf_find_landing(frame->table, frame->function, pc, HF_CLAUSES_TYPE_INFOS, thrown);
    if (landing->kind == HF_LANDING_NONE) return true;
    if (!library) return personality == __objc_personality_v0;
    bool same_library = !route->library || route->library == library;
    route->library = library;
    return same_library && landing->kind != HF_LANDING_RESTRICTED;
}

static Outcome find_route(HfRegisters registers, const HfThrown *thrown, Route *route) {
    for (HfFrame frame; hf_frame_describe(registers.values[HF_PC], &frame); hf_frame_leave(&frame, &registers)) {
        if (frame.outermost) return FOUND_NOTHING;
        if (!frame.table) continue;
        HfLanding landing;
        if (!land_in(&frame, registers.values[HF_PC] - 1, thrown, route, &landing)) break;
        if (landing.kind != HF_LANDING_CLEANUP && landing.kind != HF_LANDING_HANDLER) continue;
        HfStop *stop = &route->handler_stop;
        *stop = (HfStop){registers, landing.selector, registers.values[HF_PC]};
        stop->registers.values[HF_PC] = landing.pad;
        stop->registers.values[HF_SP] += frame.pushed_arguments;
        if (route->itinerary || landing.kind == HF_LANDING_CLEANUP) hf_itinerary_append(&route->itinerary, stop);
        if (landing.kind == HF_LANDING_CLEANUP) continue;
        route->handler = landing;
        route->handler_table = frame.table;
        route->handler_stack_pointer = registers.values[HF_SP];
        return FOUND_HANDLER;
    }
    return GAVE_UP;
}

// A second stack of return addresses, the CPU's or that of a runtime built for ThreadSanitizer, has to be unwound too.
static bool can_follow(const Route *route) {
    return (!route->library || route->library->symbols.prepare) && !HF_INSTRUMENTED && !hf_has_shadow_stack();
}

__attribute__((noreturn)) static void follow(const Route *route, id object) {
    struct _Unwind_Exception *exception;
    if (route->library) {
        exception = hf_cxx_create(route->library, object, route->itinerary, route->handler_table, &route->handler);
    } else {
        HfException *own = hf_exception_create(object, true);
        own->itinerary = route->itinerary;
        own->destination = route->handler;
        exception = &own->unwind;
    }
    // This is what the search of libgcc, and of LLVM's libunwind, leaves behind for _Unwind_Resume.
    exception->private_1 = 0;
    exception->private_2 = route->handler_stack_pointer;
    hf_land_at(route->itinerary ? route->itinerary->stops : &route->handler_stop, exception);
}

// Returns if nothing catches the object.
static void raise_through_system(HfCxxLibrary *library, id object) {
    if (!library) library = hf_cxx_library_at(NULL);
    if (library) hf_cxx_throw(library, object);
    HfException *exception = hf_exception_create(object, true);
    _Unwind_RaiseException(&exception->unwind);
    library = exception->wanted_by;
    free(exception);
    if (library) hf_cxx_throw(library, object);
}

void hf_raise_from(const HfRegisters *thrower, id object) {
    (void)objc_retain(object);
    HfThrown thrown = hf_thrown_object(object);
    Route route;
    route.library = NULL;
    route.itinerary = NULL;
    Outcome outcome = find_route(*thrower, &thrown, &route);
    if (outcome == FOUND_HANDLER && can_follow(&route)) follow(&route, object);
    free(route.itinerary);
    if (outcome != FOUND_NOTHING || route.library) raise_through_system(route.library, object);
    hf_report_uncaught(object);
    abort();
}
