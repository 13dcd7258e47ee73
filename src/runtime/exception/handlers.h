// Each thread's running handlers: those between objc_begin_catch and objc_end_catch.
//
// Neither objc_end_catch nor Apple's objc_exception_rethrow says which handler it means. The newest is not always the
// one, because fibres share their thread's list and a longjmp leaves handlers behind. So each is known by its frame.
#pragma once
#include "exception/cxx_library.h"
#include "exception/registers.h"

typedef struct {
    uintptr_t bottom; // the function's stack pointer
    uintptr_t top;    // its caller's
} HfFrameSpan;

typedef struct HfHandler {
    struct HfHandler *older;
    HfFrameSpan frame;
    struct _Unwind_Exception *exception;
    HfCxxLibrary *library; // set if a C++ library has been told of the handler
    bool owner;            // the end of the handler disposes of the exception
    bool forced;           // the exception is a forced unwind
    bool embedded;         // in an HfException, rather than allocated
} HfHandler;

HF_HIDDEN extern HF_THREAD_LOCAL HfHandler *hf_newest_handler;

HF_INLINE void hf_handler_add(HfHandler *handler) {
    handler->older = hf_newest_handler;
    hf_newest_handler = handler;
}

// The frame that has these registers, which must be one of the caller's callers.
HfFrameSpan hf_frame_span(const HfRegisters *registers);

// The innermost handler around a call made with this stack pointer, or null.
HfHandler *hf_handler_around(uintptr_t stack_pointer);

// Takes the handler that objc_end_catch means out of the list. Null if there is none.
HfHandler *hf_handler_remove(uintptr_t stack_pointer);
