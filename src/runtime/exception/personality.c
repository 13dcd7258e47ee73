#include "exception/personality.h"
#include "base/error.h"
#include "exception/box.h"
#include "exception/cxx_exception.h"
#include "exception/raise.h"

static void take_shortcut(_Unwind_Action actions, struct _Unwind_Exception *exception,
                          struct _Unwind_Context *context) {
    HfItinerary *itinerary = hf_itinerary_of(exception);
    if (itinerary) hf_itinerary_proceed(itinerary, actions, exception, context);
}

static HfLanding find_landing(struct _Unwind_Context *context, HfClauses clauses, const HfThrown *thrown) {
    const uint8_t *table = (const uint8_t *)_Unwind_GetLanguageSpecificData(context);
    if (!table) return (HfLanding){.kind = HF_LANDING_NONE};
    int interrupted = 0;
    uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
    return hf_find_landing(table, _Unwind_GetRegionStart(context), interrupted ? pc : pc - 1, clauses, thrown);
}

// The search's choice must stand, though a clean-up may since have changed the object's class or the matcher. Another
// language's exception has no room for that choice, and is matched again.
static HfLanding choose_landing(_Unwind_Action actions, struct _Unwind_Exception *exception,
                                struct _Unwind_Context *context, HfClauses clauses, const HfThrown *thrown) {
    if (!thrown->is_object) return find_landing(context, clauses, thrown);
    if (actions & _UA_HANDLER_FRAME) return hf_destination_of(exception);
    if (actions & _UA_CLEANUP_PHASE) return find_landing(context, clauses, &(HfThrown){0});
    HfLanding landing = find_landing(context, clauses, thrown);
    if (landing.kind == HF_LANDING_HANDLER) hf_set_destination(exception, &landing);
    return landing;
}

// Unlike C++, Objective-C lets an exception out of a call that the compiler thought could not throw: a release can run
// -dealloc, and a lookup can run +initialize.
static _Unwind_Reason_Code act(const HfLanding *landing, _Unwind_Action actions, struct _Unwind_Exception *exception,
                               struct _Unwind_Context *context) {
    bool handler = landing->kind == HF_LANDING_HANDLER;
    if (actions & _UA_SEARCH_PHASE) return handler ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
    if (!handler && landing->kind != HF_LANDING_CLEANUP) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), (uintptr_t)landing->selector);
    _Unwind_SetIP(context, landing->pad);
    return _URC_INSTALL_CONTEXT;
}

_Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                                  struct _Unwind_Exception *exception,
                                                  struct _Unwind_Context *context) {
    (void)kind;
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    take_shortcut(actions, exception, context);
    HfThrown thrown = hf_thrown_by(exception);
    if (!thrown.is_object && !(actions & _UA_FORCE_UNWIND)) thrown.cls = hf_box_class(exception);
    HfLanding landing = choose_landing(actions, exception, context, HF_CLAUSES_NAMES, &thrown);
    if (landing.typed && !thrown.is_object && (actions & _UA_CLEANUP_PHASE)) exception = hf_box(thrown.cls, exception);
    return act(&landing, actions, exception, context);
}

static _Unwind_Reason_Code ask_library(HfCxxLibrary *library, _Unwind_Action actions,
                                       struct _Unwind_Exception *exception, struct _Unwind_Context *context) {
    if (hf_own_exception(exception) && (actions & _UA_SEARCH_PHASE)) {
        hf_own_exception(exception)->wanted_by = library;
        return _URC_FATAL_PHASE1_ERROR;
    }
    const HfThrown thrown = hf_thrown_by(exception), *outer = hf_thrown_in_question;
    // clang ends an Objective-C++ @finally by calling the unwinder behind the library's back, and ignores the result.
    // The library would destroy the exception in flight, and the program would run on if nothing caught it. So it is
    // thrown properly from here.
    if (hf_cxx_is_being_handled(library, exception)) {
        if (thrown.is_object) hf_raise(thrown.object);
        if (actions & _UA_SEARCH_PHASE) hf_cxx_rethrow(library, exception);
        hf_cxx_mark_rethrown(library, exception);
    }
    hf_thrown_in_question = actions & (_UA_SEARCH_PHASE | _UA_HANDLER_FRAME) ? &thrown : NULL;
    _Unwind_Reason_Code answer =
        library->symbols.personality(1, actions, exception->exception_class, exception, context);
    hf_thrown_in_question = outer;
    return answer;
}

// `cxx_handlers` says that even a @catch gets its object from the C++ library.
static _Unwind_Reason_Code mixed_personality(int version, _Unwind_Action actions, struct _Unwind_Exception *exception,
                                             struct _Unwind_Context *context, bool cxx_handlers) {
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    take_shortcut(actions, exception, context);
    const void *function = (const void *)_Unwind_GetRegionStart(context);
    HfCxxLibrary *library = hf_cxx_library_at(function);
    if (library) return ask_library(library, actions, exception, context);

    HfThrown thrown = hf_thrown_by(exception);
    HfLanding landing = choose_landing(actions, exception, context, HF_CLAUSES_TYPE_INFOS, &thrown);
    if ((landing.passed_cxx_clause && hf_is_cxx(exception)) || (cxx_handlers && landing.kind == HF_LANDING_HANDLER))
        hf_fatal("the Objective-C++ function at %p has a handler, but its C++ library cannot be found; if that library "
                 "is linked statically, do not hide its symbols",
                 function);
    return act(&landing, actions, exception, context);
}

_Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                                    struct _Unwind_Exception *exception,
                                                    struct _Unwind_Context *context) {
    (void)kind;
    return mixed_personality(version, actions, exception, context, true);
}

_Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                          struct _Unwind_Exception *exception, struct _Unwind_Context *context) {
    (void)kind;
    return mixed_personality(version, actions, exception, context, false);
}
