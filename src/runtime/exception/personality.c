#include "exception/personality.h"
#include "base/error.h"
#include "exception/box.h"
#include "exception/cxx_exception.h"
#include "exception/forced.h"
#include <objc/objc-arc.h>

// One question of the unwinder's: what does this frame do with this exception?
typedef struct {
    _Unwind_Action actions;
    struct _Unwind_Exception *exception;
    struct _Unwind_Context *context;
    HfThrown thrown;
} Question;

static HfLanding find_landing(struct _Unwind_Context *context, HfClauses clauses, const HfThrown *thrown) {
    const uint8_t *table = (const uint8_t *)_Unwind_GetLanguageSpecificData(context);
    if (!table) return (HfLanding){.kind = HF_LANDING_NONE};
    int interrupted = 0;
    uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
    return hf_find_landing(table, _Unwind_GetRegionStart(context), interrupted ? pc : pc - 1, clauses, thrown);
}

// True for a frame that the search has passed.
static bool is_before_handler(const Question *question) {
    return (question->actions & _UA_CLEANUP_PHASE) && !(question->actions & _UA_HANDLER_FRAME);
}

// The search's choice must stand, though a clean-up may since have changed the object's class or the matcher. An
// exception with no room for that choice is matched again.
static HfLanding choose_landing(const Question *question, HfClauses clauses) {
    if (is_before_handler(question) && question->thrown.is_object)
        return find_landing(question->context, clauses, &(HfThrown){0});
    HfLanding *destination = hf_destination_of(question->exception);
    if (destination && (question->actions & _UA_HANDLER_FRAME)) return *destination;
    HfLanding landing = find_landing(question->context, clauses, &question->thrown);
    if (destination) *destination = landing;
    return landing;
}

static _Unwind_Reason_Code stop_at_once(struct _Unwind_Context *context, void *unused) {
    (void)context, (void)unused;
    return _URC_END_OF_STACK;
}

// An image that is linked with -static-libgcc unwinds with a copy of its own, and ours is then handed that copy's
// contexts. libgcc aborts on their registers unless it has begun a walk itself, which fills in a table of their sizes.
static void prepare_unwinder(void) {
    static _Atomic bool prepared;
    if (hf_load_acquire(&prepared)) return;
    _Unwind_Backtrace(stop_at_once, NULL);
    hf_store_release(&prepared, true);
}

static int exception_register(void) { return __builtin_eh_return_data_regno(0); }
static int selector_register(void) { return __builtin_eh_return_data_regno(1); }

// For a pad that is about to run. A selector above zero picks a handler.
static void shield_forced_unwind(const Question *question) {
    if (!(question->actions & _UA_FORCE_UNWIND)) return;
    if ((intptr_t)_Unwind_GetGR(question->context, selector_register()) <= 0) return;
    _Unwind_SetGR(question->context, exception_register(), (uintptr_t)hf_forced_proxy_create(question->exception));
}

// A handler that rethrows the proxy starts an ordinary search, which comes to that handler's own frame.
static void resume_if_proxy(struct _Unwind_Exception *exception) {
    if (hf_is_forced_proxy(exception)) hf_resume(hf_forced_proxy_unwrap(exception));
}

// Unlike C++, Objective-C lets an exception out of a call that the compiler thought could not throw: a release can run
// -dealloc, and a lookup can run +initialize.
static _Unwind_Reason_Code answer(const Question *question, const HfLanding *landing) {
    bool handler = landing->kind == HF_LANDING_HANDLER;
    if (question->actions & _UA_SEARCH_PHASE) return handler ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
    if (!handler && landing->kind != HF_LANDING_CLEANUP) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(question->context, exception_register(), (uintptr_t)question->exception);
    _Unwind_SetGR(question->context, selector_register(), (uintptr_t)landing->selector);
    _Unwind_SetIP(question->context, landing->pad);
    shield_forced_unwind(question);
    return _URC_INSTALL_CONTEXT;
}

_Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                                  struct _Unwind_Exception *exception,
                                                  struct _Unwind_Context *context) {
    (void)kind;
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    prepare_unwinder();
    resume_if_proxy(exception);
    Question question = {actions, exception, context, hf_thrown_by(exception)};
    bool may_box = !question.thrown.is_object && !(actions & _UA_FORCE_UNWIND);
    if (may_box) question.thrown.cls = hf_box_class(exception);
    HfLanding landing = choose_landing(&question, HF_CLAUSES_NAMES);
    if (may_box && landing.typed && (actions & _UA_CLEANUP_PHASE))
        question.exception = hf_box(question.thrown.cls, exception);
    return answer(&question, &landing);
}

// Frames that may have C++ in them

static _Unwind_Reason_Code ask_library(const HfCxxLibrary *library, const Question *question) {
    struct _Unwind_Exception *exception = question->exception;
    _Unwind_Reason_Code result =
        library->symbols.personality(1, question->actions, exception->exception_class, exception, question->context);
    if (result == _URC_INSTALL_CONTEXT) shield_forced_unwind(question);
    return result;
}

// Ends the exception, and has the library throw its object anew. The frames that have been cleaned up are still on the
// stack, but have no pad left to run.
__attribute__((noreturn)) static void throw_through(HfCxxLibrary *library, const Question *question) {
    id object = objc_retain(question->thrown.object);
    const HfCxxLibrary *thrower = hf_cxx_library_that_threw(question->exception);
    if (thrower) {
        thrower->symbols.begin_catch(question->exception);
        thrower->symbols.end_catch();
    } else {
        _Unwind_DeleteException(question->exception);
    }
    hf_cxx_throw(library, object);
}

// For an object in a form that the frame's library did not make, and so could not give to a handler.
static _Unwind_Reason_Code convert_for(HfCxxLibrary *library, const Question *question) {
    if (question->actions & _UA_HANDLER_FRAME) throw_through(library, question);
    HfLanding landing = choose_landing(question, HF_CLAUSES_TYPE_INFOS);
    if (question->actions & _UA_SEARCH_PHASE)
        return landing.kind == HF_LANDING_RESTRICTED ? _URC_HANDLER_FOUND : answer(question, &landing);
    // Destructors may ask std::uncaught_exceptions.
    if (landing.kind == HF_LANDING_CLEANUP && hf_own_exception(question->exception)) throw_through(library, question);
    return answer(question, &landing);
}

static _Unwind_Reason_Code answer_with_library(HfCxxLibrary *library, const Question *question) {
    // clang ends an Objective-C++ @finally by calling the unwinder behind the library's back, and ignores the result.
    // The library would destroy the exception in flight, and the program would run on if nothing caught it. So it is
    // thrown properly from here.
    if ((question->actions & _UA_SEARCH_PHASE) && hf_cxx_is_being_handled(library, question->exception))
        hf_cxx_rethrow(library, question->exception);
    resume_if_proxy(question->exception);
    if (!question->thrown.is_object) return ask_library(library, question);
    if (hf_cxx_library_that_threw(question->exception) != library) return convert_for(library, question);
    if (!is_before_handler(question)) return ask_library(library, question);
    HfLanding landing = choose_landing(question, HF_CLAUSES_TYPE_INFOS);
    return answer(question, &landing);
}

// `cxx_handlers` says that even a @catch gets its object from the C++ library.
static _Unwind_Reason_Code mixed_personality(int version, _Unwind_Action actions, struct _Unwind_Exception *exception,
                                             struct _Unwind_Context *context, bool cxx_handlers) {
    if (version != 1) return _URC_FATAL_PHASE1_ERROR;
    prepare_unwinder();
    const Question question = {actions, exception, context, hf_thrown_by(exception)};
    const void *function = (const void *)_Unwind_GetRegionStart(context);
    HfCxxLibrary *library = hf_cxx_library_at(function);
    if (library) return answer_with_library(library, &question);

    resume_if_proxy(exception);
    HfLanding landing = choose_landing(&question, HF_CLAUSES_TYPE_INFOS);
    if ((landing.passed_cxx_clause && hf_is_cxx(exception)) || (cxx_handlers && landing.kind == HF_LANDING_HANDLER))
        hf_fatal("the Objective-C++ function at %p has a handler, but its C++ library cannot be found; if that library "
                 "is linked statically, link the image with `holdfast cc`, or do not hide the library's symbols",
                 function);
    return answer(&question, &landing);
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
